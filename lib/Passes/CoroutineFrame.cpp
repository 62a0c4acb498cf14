// coro-inalloca, coro-dynamic-alloca, coro-scalable-vector: something belongs
// in a coroutine's frame, and cannot work there.

#include "Passes/Inspection.h"
#include "Passes/Predicates.h"
#include "Passes/Suspension.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace thinice {

bool isCoroutine(const Function &F) {
  // IR from before LLVM 15 marks it with a string attribute.
  return F.isPresplitCoroutine() || F.hasFnAttribute("coroutine.presplit");
}

bool passesInAlloca(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && Call->hasInAllocaArgument();
  });
}

static bool isOnStack(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return isa<AllocaInst, Constant>(Object) ||
         (Parameter && Parameter->hasInAllocaAttr());
}

void findInAllocaInFrame(Inspection &In) {
  for (CallBase *Call : allOf<CallBase>(In.F)) {
    if (!Call->hasInAllocaArgument())
      continue;
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Call->getArgOperand(Call->arg_size() - 1), Objects);
    if (!all_of(Objects, isOnStack))
      In.report("coro-inalloca", *Call);
  }
}

/// An alloca in the entry block has no position, unlike what is stored in it.
static const Instruction &positionOf(const AllocaInst &Slot) {
  const Instruction *First = &Slot;
  if (!Slot.getDebugLoc())
    for (const User *Use : Slot.users())
      if (isa<StoreInst>(Use) || First == &Slot)
        First = cast<Instruction>(Use);
  return *First;
}

void findUnsizedFrameFields(Inspection &In) {
  for (Instruction &I : instructions(In.F)) {
    if (I.getType()->isScalableTy() && livesAcrossSuspension(I))
      In.suspect("", "coro-scalable-vector", I);
    auto *Slot = dyn_cast<AllocaInst>(&I);
    if (!Slot)
      continue;
    if (!isa<ConstantInt>(Slot->getArraySize()) && belongsInFrame(*Slot))
      In.suspect("CoroSplit", "coro-dynamic-alloca", positionOf(*Slot));
    if (Slot->getAllocatedType()->isScalableTy() && belongsInFrame(*Slot))
      In.suspect("", "coro-scalable-vector", positionOf(*Slot));
  }
}

} // namespace thinice
