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
  Type *Address = BlockAddress::get(Asm.getDefaultDest())->getType();
  auto *ChooserType = FunctionType::get(
      Address, SmallVector<Type *>(Addresses.size(), Address), false);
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

/// Whether LICM moves \p V out of the loop, after its users if it has any
/// there.
static bool isSunk(const Value *V, const Loop &L, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  return isa<BinaryOperator, CastInst, GetElementPtrInst, CmpInst, SelectInst>(
             V) &&
         L.contains(cast<Instruction>(V)) && Depth < MaxDepth &&
         all_of(
             V->users(),
             [&](const User *Use) {
               return !L.contains(cast<Instruction>(Use)) ||
                      isSunk(Use, L, Depth + 1);
             });
}

/// To sink a value that only some edges bring, LICM gives each edge into
/// \p Exit a block. The asm's folds away again unless something is sunk into
/// it.
static Instruction *valueSunkByLICM(Instruction &Asm, BasicBlock &Exit,
                                    const Loop &L) {
  auto Sinks = [&](const Value *V) { return isSunk(V, L); };
  if (any_of(Exit.phis(), [&](const PHINode &Merge) {
        return !Merge.hasConstantValue() &&
               any_of(Merge.incoming_values(), Sinks);
      }))
    for (PHINode &Merge : Exit.phis())
      if (Value *V = Merge.getIncomingValueForBlock(Asm.getParent()); Sinks(V))
        return cast<Instruction>(V);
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
                                     valueSunkByLICM(Asm, Exit, L));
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

/// Only the real pass knows whether it finds a loop worth rewriting. It cannot
/// split an indirectbr's edges, so each becomes a switch.
static bool doesLSRMoveALabel(Function &F, Workbench &Bench) {
  SmallVector<std::pair<SwitchInst::CaseHandle, BasicBlock *>> Labels;
  for (IndirectBrInst *Jump : allOf<IndirectBrInst>(F)) {
    IRBuilder<> Builder(Jump);
    SwitchInst *Switch = Builder.CreateSwitch(
        Builder.CreatePtrToInt(Jump->getAddress(), Builder.getInt32Ty()),
        Jump->getSuccessor(0));
    for (BasicBlock *Label : drop_begin(successors(Jump)))
      Switch->addCase(Builder.getInt32(Switch->getNumCases()), Label);
    for (SwitchInst::CaseHandle Case : Switch->cases())
      Labels.emplace_back(Case, Case.getCaseSuccessor());
    Jump->eraseFromParent();
  }
  Bench.reduceLoopStrength(F);
  return any_of(Labels, [](const auto &Label) {
    return Label.first.getCaseSuccessor() != Label.second;
  });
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
  size_t First = In.Matches.size();
  AsItWas.findLSR();
  if (In.Matches.size() > First && !doesLSRMoveALabel(*Copy, In.Bench))
    In.Matches.resize(First);
}

} // namespace thinice
