// What someone has in hand when their compiler has just crashed.

#ifndef THINICE_PROJECT_REPRODUCER_H
#define THINICE_PROJECT_REPRODUCER_H

#include "Project/Job.h"

namespace thinice {

/// One command for each source that a compiler's command line names.
llvm::Expected<std::vector<Command>>
commandsFromCommandLine(std::vector<std::string> Arguments);

/// Checks the preprocessed source beside the script that clang left, and
/// reports at the lines that it was made from.
llvm::Expected<Job> jobFromCrashScript(llvm::StringRef Script,
                                       JobFactory &Factory);

} // namespace thinice

#endif
