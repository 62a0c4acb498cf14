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

/// Admits the flag at the front of \p Flags and makes a path in it relative to
/// \p Folder. Returns how many items it spans: two with a separate value.
llvm::Expected<size_t> admitFlag(llvm::MutableArrayRef<std::string> Flags,
                                 llvm::StringRef Folder);

} // namespace thinice

#endif
