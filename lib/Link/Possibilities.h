// Where no build system says what is linked together, the programs that a set
// of files could make up.

#ifndef THINICE_LINK_POSSIBILITIES_H
#define THINICE_LINK_POSSIBILITIES_H

#include "Link/Symbols.h"
#include "llvm/ADT/BitVector.h"

namespace thinice {

struct LooseObject {
  const SymbolTable *Symbols;
  /// Hashes. Of two commands for one source, a caller goes with the one that
  /// has its own flags.
  uint64_t Source, Flags;
  /// It only supplies the others, and needs no program for its own sake.
  bool IsGuest;
};

/// Each program has as many of \p Objects as it can without defining a symbol
/// twice. Between them, each object is in use in some program together with
/// each definition of each symbol that it refers to.
std::vector<llvm::BitVector>
possiblePrograms(llvm::ArrayRef<LooseObject> Objects);

} // namespace thinice

#endif
