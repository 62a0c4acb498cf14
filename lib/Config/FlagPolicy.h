// Which compiler flags a configuration file may add. Opening a source file in
// an editor reads that file, so it is untrusted: only flags that are known to
// load no plugin, run no program and write no file get through.

#ifndef THINICE_CONFIG_FLAGPOLICY_H
#define THINICE_CONFIG_FLAGPOLICY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace thinice {

/// Takes a flag, and its value if that is separate, off the front of \p Flags.
/// Returns it as one word, so that no driver can read the value as a flag, and
/// with a path in it made relative to \p Folder.
llvm::Expected<std::string> admitFlag(llvm::ArrayRef<std::string> &Flags,
                                      llvm::StringRef Folder);

} // namespace thinice

#endif
