// lsr-callbr-exit, licm-callbr-exit: a loop pass splits the exit that an asm
// goto shares with another branch, and the asm keeps the old address.

#include "Passes/Inspection.h"
#include "Passes/Predicates.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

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

/// Up to LLVM 14 no pass could split or clone a callbr's edges, just as none
/// can an indirectbr's today. The fall-through becomes the first destination.
static void replaceWithIndirectBr(CallBrInst &Asm) {
  IRBuilder<> Builder(&Asm);
  CallInst *Effects =
      Builder.CreateCall(Asm.getFunctionType(), Asm.getCalledOperand(),
                         SmallVector<Value *>(Asm.args()));
  Asm.replaceAllUsesWith(Effects);

  SmallVector<Value *> Addresses;
  std::string Constraints = "=r";
  for (BasicBlock *Label : successors(&Asm)) {
    Addresses.push_back(BlockAddress::get(Label));
    Constraints += ",X";
  }
  auto *ChooserType = FunctionType::get(
      Addresses.front()->getType(),
      SmallVector<Type *>(Addresses.size(), Addresses.front()->getType()),
      false);
  CallInst *Chosen = Builder.CreateCall(
      InlineAsm::get(ChooserType, "", Constraints, /*hasSideEffects=*/true),
      Addresses);
  Chosen->setDoesNotAccessMemory();
  IndirectBrInst *Jump = Builder.CreateIndirectBr(Chosen);
  for (BasicBlock *Label : successors(&Asm))
    Jump->addDestination(Label);
  Asm.eraseFromParent();
}

using ExitVisitor =
    function_ref<void(Instruction &Asm, BasicBlock &Exit, Loop &)>;

/// The exits that a jump of class \p Jump shares with other branches of its
/// loop. Both passes leave a loop alone if any exit is reached from outside it.
template <class Jump>
static void forEachSharedExit(Function &F, LoopInfo &Loops, ExitVisitor Visit) {
  for (Jump *Asm : allOf<Jump>(F)) {
    Loop *L = Loops.getLoopFor(Asm->getParent());
    if (!L || (isa<IndirectBrInst>(Asm) && !L->hasDedicatedExits()))
      continue;
    for (BasicBlock *Exit : drop_begin(successors(Asm)))
      if (!L->contains(Exit) && !Exit->getUniquePredecessor() &&
          all_of(predecessors(Exit),
                 [&](BasicBlock *From) { return L->contains(From); }))
        Visit(*Asm, *Exit, *L);
  }
}

static bool isInductionValue(Value &V, const Loop &L, ScalarEvolution &SE) {
  return SE.isSCEVable(V.getType()) &&
         SCEVExprContains(SE.getSCEV(&V), [&](const SCEV *Part) {
           const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part);
           return Recurrence && L.contains(Recurrence->getLoop()) &&
                  Recurrence->getLoop()->isInnermost();
         });
}

/// The branch whose edge LSR splits, to compute an induction value on it. The
/// rest of the exit is then split too, the asm's edge included.
static Instruction *branchSplitByLSR(BasicBlock &Exit, const Loop &L,
                                     LoopInfo &Loops, ScalarEvolution &SE) {
  if (!all_of(predecessors(&Exit),
              [&](BasicBlock *From) { return Loops.getLoopFor(From) == &L; }))
    return nullptr;
  for (PHINode &Merge : Exit.phis())
    for (auto [V, From] : zip(Merge.incoming_values(), Merge.blocks())) {
      Instruction *Branch = From->getTerminator();
      if (!isa<CallBrInst, IndirectBrInst>(Branch) &&
          Branch->getNumSuccessors() > 1 && isInductionValue(*V, L, SE))
        return Branch;
    }
  return nullptr;
}

static bool isOnlyUsedAfter(const Instruction &I, const Loop &L) {
  return L.contains(&I) &&
         isa<BinaryOperator, CastInst, GetElementPtrInst, CmpInst, SelectInst>(
             I) &&
         none_of(I.users(), [&](const User *Use) {
           return L.contains(cast<Instruction>(Use));
         });
}

/// The value for which LICM gives each edge into \p Exit a block of its own.
static Instruction *valueSunkByLICM(BasicBlock &Exit, const Loop &L) {
  for (PHINode &Merge : Exit.phis())
    for (Value *V : Merge.incoming_values())
      if (auto *Sunk = dyn_cast<Instruction>(V);
          Sunk && !Merge.hasConstantValue() && isOnlyUsedAfter(*Sunk, L))
        return Sunk;
  return nullptr;
}

namespace {

/// Looks for both defects in one function, or in a copy as it is transformed.
template <class Jump> struct ExitFinder {
  Inspection &In;
  Function &F;

  void report(StringRef Id, Instruction &Asm, Instruction *Related) const {
    if (!Related)
      return;
    Match &Found = In.report(Id, Asm, Related);
    // Outputs came with LLVM 11, and older releases reject the whole file.
    if (hasCallBrOutput(In.F))
      Found.Tags = {"has-outputs"};
  }
  void findLICM() const {
    forEachSharedExit<Jump>(F, In.Bench.get<LoopAnalysis>(F),
                            [&](Instruction &Asm, BasicBlock &Exit, Loop &L) {
                              report("licm-callbr-exit", Asm,
                                     valueSunkByLICM(Exit, L));
                            });
  }
  void findLSR() const {
    auto &Loops = In.Bench.get<LoopAnalysis>(F);
    auto &SE = In.Bench.get<ScalarEvolutionAnalysis>(F);
    forEachSharedExit<Jump>(
        F, Loops, [&](Instruction &Asm, BasicBlock &Exit, Loop &L) {
          report("lsr-callbr-exit", Asm, branchSplitByLSR(Exit, L, Loops, SE));
        });
  }
};

} // namespace

/// The host's loop passes are about to split and unroll where old releases
/// could not, so each asm goto is judged once, at its first loop. This marks
/// it, and returns whether any is new.
static bool claimUnjudged(Inspection &In) {
  // Counters that are yet to become registers can be induction values.
  if (any_of(instructions(In.F), IsaPred<InstrProfInstBase>))
    return false;
  bool AnyNew = false;
  for (CallBrInst *Asm : allOf<CallBrInst>(In.F))
    if (In.get<LoopAnalysis>().getLoopFor(Asm->getParent()) &&
        !Asm->hasMetadata("thinice.judged")) {
      Asm->setMetadata("thinice.judged", MDNode::get(Asm->getContext(), {}));
      AnyNew = true;
    }
  return AnyNew;
}

void findSplitLoopExits(Inspection &In) {
  if (!In.InPipeline) {
    ExitFinder<CallBrInst> AsItStands{In, In.F};
    AsItStands.findLICM();
    return AsItStands.findLSR();
  }
  if (!claimUnjudged(In))
    return;
  ScratchCopy Copy(In.F, In.Bench);
  for (CallBrInst *Asm : allOf<CallBrInst>(*Copy))
    replaceWithIndirectBr(*Asm);
  ExitFinder<IndirectBrInst> AsItWas{In, *Copy};
  // The old -O2 pipeline, as far as it bears on exits and induction values.
  Copy.run("loop(loop-rotate)");
  AsItWas.findLICM();
  Copy.run("loop-mssa(licm),simplifycfg,instcombine,"
           "loop(indvars,loop-deletion,loop-unroll-full),"
           "gvn,instcombine,jump-threading,correlated-propagation,"
           "loop-simplify,lcssa");
  AsItWas.findLICM();
  Copy.run("loop-mssa(licm),adce,simplifycfg,instcombine,loop(loop-rotate),"
           "simplifycfg,instcombine,loop-simplify");
  AsItWas.findLSR();
}

} // namespace thinice
