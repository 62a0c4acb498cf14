// Looks at the ramp that CoroSplit leaves, from each place where the model of
// the unsplit coroutine says that the frame can be gone.

#include "Coro/CoroutineStates.h"
#include "Coro/Ramp.h"
#include "Defects/freed-frame-access.h"
#include "IR/Inspection.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace thinice::freed_frame_access {

bool concerns(const Function &F) {
  return hasIntrinsic(F, Intrinsic::coro_begin);
}

/// The ramp of another coroutine may have been inlined.
static bool isOwn(const Instruction &I) {
  return !I.getDebugLoc() || !I.getDebugLoc().getInlinedAt();
}

/// The address alone, as in a handle, does no harm.
static bool touchesFrame(const Instruction *I) {
  const auto *Copy = dyn_cast<MemTransferInst>(I);
  const Value *Address =
      Copy ? Copy->getSource() : getLoadStorePointerOperand(I);
  // CoroSplit leaves reloads that nothing uses.
  if (!Address || (isa<LoadInst>(I) && I->use_empty()))
    return false;
  const Value &Frame = *getUnderlyingObject(Address);
  return isIntrinsic(Frame, Intrinsic::coro_begin) &&
         isOwn(cast<Instruction>(Frame));
}

/// On llvm.coro.free, and on the users of a suspension, which the ramp keeps.
static constexpr Fact FreesFrame{"frees-frame"};

void beforeCoroSplit(Inspection &In) {
  if (!isCoroutine(In.F))
    return;
  CoroutineStates States(In.F);
  for (CallBase *Suspend : States.suspensions())
    if (States.releaseDuring(*Suspend))
      for (User *Test : Suspend->users())
        if (isa<SwitchInst, ICmpInst>(Test))
          addFact(cast<Instruction>(*Test), FreesFrame, /*Candidate=*/0);
  if (States.endsInFirstCall())
    for (Instruction *I : rampFrom(In.F.front().front()))
      if (isIntrinsic(*I, Intrinsic::coro_free))
        addFact(*I, FreesFrame, /*Candidate=*/0);
}

void afterCoroSplit(Inspection &In) {
  for (Instruction *I : rampFrom(In.F.front().front())) {
    if (!hasFact(*I, FreesFrame) || !isOwn(*I))
      continue;
    SmallVector<Instruction *> Rest = rampFrom(*I);
    const auto *Return = find_if(Rest, IsaPred<ReturnInst>);
    if (Return != Rest.end() && any_of(Rest, touchesFrame))
      In.report(isa<CallBase>(I) ? **Return : *I);
  }
}

} // namespace thinice::freed_frame_access
