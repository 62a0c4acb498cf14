// callbr-output-loop-bound, callbr-output-far-offset: a pass derives a value
// from an asm goto's pointer output and inserts it right after the callbr,
// which is a terminator. With several outputs an extractvalue is in between.

#include "Passes/Inspection.h"
#include "Passes/Predicates.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace thinice {

static bool decidesTripCount(CallBrInst &Asm, const Loop &L,
                             ScalarEvolution &SE) {
  const SCEV *Output = SE.getSCEV(&Asm);
  const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(&L);
  SmallVector<const SCEVPredicate *, 4> Assumptions;
  if (isa<SCEVCouldNotCompute>(Count))
    Count = SE.getPredicatedBackedgeTakenCount(&L, Assumptions);
  return !isa<SCEVCouldNotCompute>(Count) &&
         SCEVExprContains(Count,
                          [&](const SCEV *Part) { return Part == Output; });
}

/// The vectoriser also turns the start of a walk into an integer, to compare
/// it with the other pointers of the loop.
static bool startsWalk(CallBrInst &Asm, const Loop &L, ScalarEvolution &SE) {
  return any_of(L.blocks(), [&](BasicBlock *Block) {
    return any_of(*Block, [&](Instruction &I) {
      Value *Address = getLoadStorePointerOperand(&I);
      return Address &&
             SE.getPointerBase(SE.getSCEV(Address)) == SE.getSCEV(&Asm);
    });
  });
}

/// LLVM 13 and 14 can count only such a loop, and only to vectorise it.
static bool readsUntilEqual(const Loop &L) {
  auto Holds = [&](auto Test) {
    return any_of(L.blocks(), [&](const BasicBlock *Block) {
      return any_of(*Block, Test);
    });
  };
  return Holds(IsaPred<LoadInst>) && Holds([](const Instruction &I) {
           const auto *Test = dyn_cast<ICmpInst>(&I);
           return Test && Test->isEquality() &&
                  Test->getOperand(0)->getType()->isPointerTy();
         });
}

void findOutputsInTripCounts(Inspection &In) {
  for (CallBrInst *Asm : allOf<CallBrInst>(In.F)) {
    if (!Asm->getType()->isPointerTy())
      continue;
    auto &SE = In.get<ScalarEvolutionAnalysis>();
    for (const Loop *L : In.get<LoopAnalysis>().getLoopsInPreorder())
      if (!L->contains(Asm) && (decidesTripCount(*Asm, *L, SE) ||
                                (In.InPipeline && startsWalk(*Asm, *L, SE)))) {
        Match &Found = In.suspect("", "callbr-output-loop-bound", *Asm,
                                  L->getHeader()->getTerminator());
        if (readsUntilEqual(*L))
          Found.Tags = {"reads-until-equal"};
      }
  }
}

void findFarOffsetsFromOutputs(Inspection &In) {
  // RISC-V reaches least far. Whether the target does is left to the host.
  constexpr int64_t AlwaysInReach = 2047;
  const Module &M = *In.F.getParent();
  if (Triple(M.getTargetTriple()).isX86())
    return;
  for (CallBrInst *Asm : allOf<CallBrInst>(In.F)) {
    SmallVector<GetElementPtrInst *> Far;
    for (User *Use : Asm->users())
      if (auto *Address = dyn_cast<GetElementPtrInst>(Use)) {
        const DataLayout &Layout = M.getDataLayout();
        APInt Offset(Layout.getIndexTypeSizeInBits(Address->getType()), 0);
        if (Address->accumulateConstantOffset(Layout, Offset) &&
            Offset.sgt(AlwaysInReach))
          Far.push_back(Address);
      }
    if (Far.size() >= 2)
      In.suspect("", "callbr-output-far-offset", *Asm, Far.back());
  }
}

} // namespace thinice
