// What CoroSplit has to keep in a coroutine's frame.

#ifndef THINICE_PASSES_SUSPENSION_H
#define THINICE_PASSES_SUSPENSION_H

namespace llvm {
class AllocaInst;
class Instruction;
} // namespace llvm

namespace thinice {

/// Whether the coroutine can suspend between \p Value and one of its uses.
bool livesAcrossSuspension(const llvm::Instruction &Value);

/// Whether \p Slot escapes, or is used on both sides of a suspension.
bool belongsInFrame(const llvm::AllocaInst &Slot);

} // namespace thinice

#endif
