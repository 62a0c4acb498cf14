// The engine: source checks, probe and verdicts, for each build of a file.

#ifndef THINICE_ENGINE_ANALYSIS_H
#define THINICE_ENGINE_ANALYSIS_H

#include "Engine/Command.h"
#include "Engine/Finding.h"
#include "Engine/Request.h"

namespace thinice {

struct ParsedUnit;

/// Analyses a file whose command, as given, has been parsed already.
/// \p FindCommand is called only if a build needs a parse of its own.
Report analyse(const ParsedUnit &Given,
               llvm::function_ref<llvm::Expected<Command>()> FindCommand,
               const Request &Asked);

/// Parses and analyses a file. It changes the working directory and may crash,
/// so it is for a child process.
Report analyse(const Command &Given, const Request &Asked);

/// The builds to check, for a command that is optimised or not.
std::vector<Build> buildsOf(const Config &Settings, bool IsOptimised);

/// Whether THINICE_NO_PRUNING is unset. Findings are the same either way.
bool isPruningEnabled();

} // namespace thinice

#endif
