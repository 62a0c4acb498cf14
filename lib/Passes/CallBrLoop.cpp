// lsr-callbr-exit, licm-callbr-exit: a loop pass splits the exit that an asm
// goto shares with another branch, and the asm keeps the old address.

#include "Passes/Inspection.h"
#include "Passes/Predicates.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace thinice {

void findCriticalCallBrEdges(Inspection &In) {
  // Cycles, unlike loops, include those that a goto enters in the middle.
  const CycleInfo &Cycles = In.get<CycleAnalysis>();
  for (CallBrInst *Asm : allOf<CallBrInst>(In.F)) {
    if (!Cycles.getCycle(Asm->getParent()))
      continue;
    for (BasicBlock *Label : Asm->getIndirectDests())
      for (BasicBlock *Other : predecessors(Label))
        if (Other != Asm->getParent()) {
          In.report("callbr-critical-edge", *Asm, Other->getTerminator());
          break;
        }
  }
}

static void forEachSharedExit(
    Function &F, LoopInfo &Loops,
    function_ref<void(CallBrInst &, BasicBlock &Exit, Loop &)> Visit) {
  for (CallBrInst *Asm : allOf<CallBrInst>(F))
    if (Loop *L = Loops.getLoopFor(Asm->getParent()))
      for (BasicBlock *Exit : Asm->getIndirectDests())
        if (!L->contains(Exit) && !Exit->getUniquePredecessor() &&
            all_of(predecessors(Exit), [&](BasicBlock *From) {
              return Loops.getLoopFor(From) == L;
            }))
          Visit(*Asm, *Exit, *L);
}

static void report(Inspection &In, StringRef Id, const CallBrInst &Asm,
                   const Instruction &Related) {
  Match &Found = In.report(Id, Asm, &Related);
  if (!Asm.getType()->isVoidTy())
    Found.Tags = {"has-outputs"};
}

static bool isInductionValue(Value &V, const Loop &L, ScalarEvolution &SE) {
  return SE.isSCEVable(V.getType()) &&
         SCEVExprContains(SE.getSCEV(&V), [&](const SCEV *Part) {
           const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part);
           return Recurrence && L.contains(Recurrence->getLoop());
         });
}

void findExitsSplitByLSR(Inspection &In) {
  auto &SE = In.get<ScalarEvolutionAnalysis>();
  forEachSharedExit(
      In.F, In.get<LoopAnalysis>(),
      [&](CallBrInst &Asm, BasicBlock &Exit, Loop &L) {
        for (PHINode &Merge : Exit.phis())
          for (auto [V, From] : zip(Merge.incoming_values(), Merge.blocks()))
            if (!isa<CallBrInst>(From->getTerminator()) &&
                From->getTerminator()->getNumSuccessors() > 1 &&
                isInductionValue(*V, L, SE))
              return report(In, "lsr-callbr-exit", Asm, *From->getTerminator());
      });
}

static bool isOnlyUsedAfter(const Instruction &I, const Loop &L) {
  return L.contains(&I) &&
         isa<BinaryOperator, CastInst, GetElementPtrInst, CmpInst, SelectInst>(
             I) &&
         none_of(I.users(), [&](const User *Use) {
           return L.contains(cast<Instruction>(Use));
         });
}

void findExitsSplitByLICM(Inspection &In) {
  forEachSharedExit(In.F, In.get<LoopAnalysis>(),
                    [&](CallBrInst &Asm, BasicBlock &Exit, Loop &L) {
                      for (PHINode &Merge : Exit.phis())
                        for (Value *V : Merge.incoming_values())
                          if (auto *Sunk = dyn_cast<Instruction>(V);
                              Sunk && !Merge.hasConstantValue() &&
                              isOnlyUsedAfter(*Sunk, L))
                            return report(In, "licm-callbr-exit", Asm, *Sunk);
                    });
}

} // namespace thinice
