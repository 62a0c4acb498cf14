// Writes a module as the compiler hands it to the linker.

#ifndef THINICE_LINK_BITCODE_H
#define THINICE_LINK_BITCODE_H

#include "IR/LinkUnit.h"
#include "llvm/IR/Module.h"

namespace thinice {

struct BitcodeOptions {
  LinkUnit::Kind Is;
  /// -fsplit-lto-unit and -funified-lto.
  bool IsSplit, IsUnified;
  /// See LinkRequest.
  uint64_t Tag;
};

/// Fills in what \p M alone can tell of its unit. It may take \p M apart.
LinkUnit writeUnit(llvm::Module &M, const BitcodeOptions &Options);

/// The tag of the unit that \p F has come from. 0 if a pass made it up.
uint64_t tagOf(const llvm::Function &F);

} // namespace thinice

#endif
