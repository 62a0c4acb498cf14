// Takes a function out of the optimiser's reach.

#ifndef THINICE_IR_OPTNONE_H
#define THINICE_IR_OPTNONE_H

#include "llvm/IR/Function.h"

namespace thinice {

inline void keepPassesAway(llvm::Function &F) {
  using llvm::Attribute;
  // The verifier refuses these beside optnone.
  for (Attribute::AttrKind Kind :
       {Attribute::AlwaysInline, Attribute::OptimizeForSize, Attribute::MinSize,
        Attribute::OptimizeForDebugging})
    F.removeFnAttr(Kind);
  F.addFnAttr(Attribute::NoInline);
  F.addFnAttr(Attribute::OptimizeNone);
}

} // namespace thinice

#endif
