// Up to LLVM 12, the inliner did not take a call during unwinding to be cold.
// Those releases inline many a destructor that later ones leave out of line.

#ifndef THINICE_PASSES_OLDINLINER_H
#define THINICE_PASSES_OLDINLINER_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
} // namespace llvm

namespace thinice {

struct Inspection;

/// If that changes anything, runs \p Find on a copy of the function in which
/// those calls are inlined, and tags its matches "old-inliner".
void withOldInliner(Inspection &In,
                    llvm::function_ref<void(llvm::Function &)> Find);

} // namespace thinice

#endif
