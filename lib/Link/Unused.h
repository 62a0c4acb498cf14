// Where a program's callers are not known, the symbols that can only be there
// for them.

#ifndef THINICE_LINK_UNUSED_H
#define THINICE_LINK_UNUSED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace thinice {

/// Those of \p Candidates that no other function in the bitcode \p Files uses,
/// and those that would be dead even if these and the \p Roots were called. The
/// names are the IR's.
llvm::Expected<llvm::DenseSet<llvm::StringRef>>
unusedSymbols(llvm::ArrayRef<llvm::StringRef> Files,
              llvm::ArrayRef<llvm::StringRef> Roots,
              llvm::ArrayRef<llvm::StringRef> Candidates);

} // namespace thinice

#endif
