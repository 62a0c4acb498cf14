// corosplit-*, coro-catch-slot, coro-async-eh: CoroSplit and funclets.

#include "Passes/Funclets.h"
#include "Passes/Inspection.h"
#include "Passes/OldInliner.h"
#include "Passes/Predicates.h"
#include "Passes/Suspension.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace thinice {

/// The funclet that the terminator of \p Block runs in, if it can unwind.
static const Value *funcletOf(const BasicBlock &Block) {
  const Instruction *Last = Block.getTerminator();
  if (const auto *Invoke = dyn_cast<InvokeInst>(Last))
    if (auto Bundle = Invoke->getOperandBundle(LLVMContext::OB_funclet))
      return Bundle->Inputs.front();
  if (const auto *Return = dyn_cast<CleanupReturnInst>(Last))
    return Return->getCleanupPad();
  return isa<CatchSwitchInst>(Last) ? Last : nullptr;
}

static bool isInHandlerOf(const CatchSwitchInst &Dispatch,
                          const BasicBlock &Block) {
  for (const Value *Pad = funcletOf(Block);
       isa_and_nonnull<Instruction>(Pad);) {
    const auto *Inner = dyn_cast<CatchSwitchInst>(Pad);
    Pad = Inner ? Inner->getParentPad()
                : cast<FuncletPadInst>(Pad)->getParentPad();
    if (Pad == &Dispatch)
      return true;
  }
  return false;
}

/// A catchswitch and its handlers must unwind to one place, and CoroSplit gives
/// each edge into a PHI a block of its own.
static bool handlerUnwindsToo(const CatchSwitchInst &Dispatch) {
  return any_of(
      predecessors(Dispatch.getUnwindDest()),
      [&](const BasicBlock *From) { return isInHandlerOf(Dispatch, *From); });
}

/// Since LLVM 12 those edges meet in a dispatcher first, and the PHI's values
/// are then read behind it.
static bool mergesUndominatedValue(BasicBlock &Pad, const DominatorTree &DT) {
  return any_of(Pad.phis(), [&](PHINode &Merge) {
    return any_of(Merge.incoming_values(), [&](Value *Incoming) {
      return !DT.dominates(Incoming, &Merge);
    });
  });
}

void findPHIsSplitByCoroSplit(Inspection &In) {
  for (BasicBlock &Pad : In.F) {
    if (Pad.phis().empty() || !Pad.hasNPredecessorsOrMore(2))
      continue;
    const Instruction *Reader = &*Pad.getFirstNonPHIIt();
    for (CatchSwitchInst *Dispatch : catchSwitchesInto(Pad)) {
      In.report("coroutine-catchswitch-phi", *Dispatch, Reader);
      if (catchSwitchOf(Pad) && handlerUnwindsToo(*Dispatch))
        In.suspect("CoroSplit", "corosplit-nested-catch", *Dispatch, Reader);
      if (!catchSwitchOf(Pad) &&
          mergesUndominatedValue(Pad, In.get<DominatorTreeAnalysis>()))
        In.suspect("CoroSplit", "corosplit-dispatch-phi", *Dispatch, Reader);
    }
  }
}

void findCleanupPHIsWithTwoEdges(Inspection &In) {
  auto Find = [&](Function &F) {
    for (BasicBlock &Pad : F)
      if (!Pad.phis().empty() && !catchSwitchOf(Pad))
        for (CatchSwitchInst *Dispatch : catchSwitchesInto(Pad))
          if (handlerUnwindsToo(*Dispatch))
            In.report("corosplit-cleanup-phi", *Dispatch,
                      &*Pad.getFirstNonPHIIt());
  };
  Find(In.F);
  withOldInliner(In, Find);
}

void findCatchSlotsInFrame(Inspection &In) {
  for (CatchPadInst *Handler : allOf<CatchPadInst>(In.F))
    for (Value *Argument : Handler->arg_operands())
      if (auto *Slot = dyn_cast<AllocaInst>(Argument);
          Slot && belongsInFrame(*Slot))
        In.report("coro-catch-slot", *Handler);
}

void findAsyncScopes(Inspection &In) {
  if (!In.F.getParent()->getModuleFlag("eh-asynch"))
    return;
  const CallBase *Start = nullptr, *LastScope = nullptr;
  for (const CallBase *Call : allOf<CallBase>(In.F)) {
    if (!Start && isIntrinsic(*Call, Intrinsic::coro_id))
      Start = Call;
    if (isIntrinsic(*Call, Intrinsic::seh_scope_begin))
      LastScope = Call;
  }
  if (Start)
    In.suspect("", "coro-async-eh", *Start, LastScope);
}

} // namespace thinice
