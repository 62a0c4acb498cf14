// chr-coro-id, chr-coro-save, chr-funclet-token: control height reduction
// sends a token through a PHI. Each predicate runs the host's real CHR on a
// copy of the function that looks as it would to the releases in question.

#include "Passes/Inspection.h"
#include "Passes/OldInliner.h"
#include "Passes/Predicates.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace thinice {
namespace {

/// What CHR did to one token.
struct TokenFate {
  Instruction *Token;
  /// The branch that CHR put in front of the cloned region.
  Instruction *Fork;
  bool Cloned;
  bool ReachesPHI;
};

} // namespace

static bool isClonableToken(const Instruction &I) {
  return isa<FuncletPadInst>(I) || isIntrinsic(I, Intrinsic::coro_id) ||
         isIntrinsic(I, Intrinsic::coro_save);
}

bool hasClonableToken(const Function &F) {
  return any_of(instructions(F), isClonableToken);
}

static bool isHot(const Function &F) {
  return ProfileSummaryInfo(*F.getParent()).isFunctionEntryHot(&F);
}

static bool hasTestsToMerge(const Function &F) {
  return count_if(instructions(F), [](const Instruction &I) {
           return isa<BranchInst, SelectInst>(I) &&
                  I.hasMetadata(LLVMContext::MD_prof);
         }) >= 2;
}

/// Before LLVM 19, await_suspend was an ordinary call, inlined like any other.
static bool inlineAwaitSuspend(Function &F) {
  bool Inlined = false;
  for (CallBase *Await : allOf<CallBase>(F)) {
    if (!is_contained({Intrinsic::coro_await_suspend_void,
                       Intrinsic::coro_await_suspend_bool,
                       Intrinsic::coro_await_suspend_handle},
                      Await->getIntrinsicID()))
      continue;
    auto *Wrapper = cast<Function>(Await->getArgOperand(2));
    Value *Arguments[] = {Await->getArgOperand(0), Await->getArgOperand(1)};
    SmallVector<OperandBundleDef> Bundles;
    Await->getOperandBundlesAsDefs(Bundles);
    IRBuilder<> Builder(Await);
    CallBase *Call;
    if (auto *Invoke = dyn_cast<InvokeInst>(Await))
      Call = Builder.CreateInvoke(Wrapper, Invoke->getNormalDest(),
                                  Invoke->getUnwindDest(), Arguments, Bundles);
    else
      Call = Builder.CreateCall(Wrapper, Arguments, Bundles);
    if (!Await->use_empty())
      Await->replaceAllUsesWith(Call);
    Await->eraseFromParent();
    InlineFunctionInfo Info;
    Inlined |= InlineFunction(*Call, Info).isSuccess();
  }
  return Inlined;
}

/// Since LLVM 15, CHR skips a region in which it recognises coro.id.
static void hideCoroIds(Function &F) {
  for (CallInst *Call : allOf<CallInst>(F))
    if (isIntrinsic(*Call, Intrinsic::coro_id))
      Call->setCalledOperand(
          PoisonValue::get(Call->getCalledOperand()->getType()));
}

/// A token that is defined just before \p Fork and used after its two sides
/// rejoin gets a PHI too, up to LLVM 21. Later hosts fold that one at once.
static bool isUsedAfterRejoining(const Instruction &Token,
                                 const Instruction &Fork,
                                 const DominatorTree &DT) {
  return any_of(Token.users(), [&](const User *Use) {
    const BasicBlock *Block = cast<Instruction>(Use)->getParent();
    return Block != Token.getParent() &&
           !DT.dominates(Fork.getSuccessor(0), Block) &&
           !DT.dominates(Fork.getSuccessor(1), Block);
  });
}

/// Runs CHR, and says what became of each token in a region that it cloned.
static SmallVector<TokenFate> runCHR(const ScratchCopy &Copy,
                                     ArrayRef<Instruction *> Tokens) {
  // CHR's own branches are the ones without this mark; clones inherit it.
  unsigned Original = (*Copy).getContext().getMDKindID("thinice.original");
  for (BranchInst *Branch : allOf<BranchInst>(*Copy))
    Branch->setMetadata(Original, MDNode::get(Branch->getContext(), {}));
  Copy.run("chr");

  DominatorTree DT(*Copy);
  SmallVector<TokenFate> Fates;
  for (BranchInst *Fork : allOf<BranchInst>(*Copy)) {
    if (!Fork->isConditional() || Fork->hasMetadata(Original))
      continue;
    for (Instruction *Token : Tokens) {
      if (DT.dominates(Fork->getSuccessor(0), Token->getParent()))
        Fates.push_back({Token, Fork, /*Cloned=*/true,
                         any_of(Token->users(), IsaPred<PHINode>)});
      else if (Token->getParent() == Fork->getParent() &&
               isUsedAfterRejoining(*Token, *Fork, DT))
        Fates.push_back({Token, Fork, /*Cloned=*/false, /*ReachesPHI=*/true});
    }
  }
  return Fates;
}

/// The tokens of \p F that satisfy \p Wanted.
template <class Test>
static SmallVector<Instruction *> tokensOf(Function &F, Test Wanted) {
  return SmallVector<Instruction *>(
      make_pointer_range(make_filter_range(instructions(F), Wanted)));
}

/// The first of the merged tests, for the note.
static const Instruction *firstTest(const TokenFate &Fate) {
  return &Fate.Fork->getSuccessor(1)->front();
}

/// Up to LLVM 16, CHR ended each function's simplification, before CoroSplit.
void findEarlyCHRTokens(Inspection &In) {
  bool Hot = isHot(In.F);
  if (!Hot && !hasTestsToMerge(In.F))
    return;
  ScratchCopy Copy(In.F, In.Bench);
  if (inlineAwaitSuspend(*Copy))
    Copy.run("sroa,early-cse,jump-threading,simplifycfg,instcombine,"
             "simplifycfg");
  SmallVector<Instruction *> Tokens = tokensOf(*Copy, isClonableToken);
  SmallPtrSet<Instruction *, 8> CoroIds;
  for (Instruction *Token : Tokens)
    if (isIntrinsic(*Token, Intrinsic::coro_id))
      CoroIds.insert(Token);
  hideCoroIds(*Copy);

  for (const TokenFate &Fate : runCHR(Copy, Tokens)) {
    auto Report = [&](StringRef Id) -> Match & {
      return In.report(Id, *Fate.Token, firstTest(Fate));
    };
    if (CoroIds.contains(Fate.Token)) {
      // A function is hot only if a sample falls on its code. Up to LLVM 14
      // even a declaration has some, a bitcast, on a line where the host has
      // none.
      if (Fate.ReachesPHI)
        Report("chr-coro-id").IsLatent =
            !Hot && !(In.IsHotByName && In.IsHotByName(In.F));
      Report("chr-region-with-coroutine");
    } else if (Hot && Fate.ReachesPHI) {
      Report(Fate.Token->isEHPad() ? "chr-funclet-token" : "chr-coro-save")
          .Tags = {"before-split"};
    }
  }
}

static void findPadsInPHIs(Inspection &In, Function &F) {
  ScratchCopy Copy(F, In.Bench);
  auto IsPad = [](const Instruction &I) { return isa<FuncletPadInst>(I); };
  for (const TokenFate &Fate : runCHR(Copy, tokensOf(*Copy, IsPad)))
    if (Fate.ReachesPHI)
      In.report("chr-funclet-token", *Fate.Token, firstTest(Fate)).Tags = {
          Fate.Cloned ? "after-split" : "token-not-cloned"};
}

/// From LLVM 17 it runs where the host's does, when the coroutines are gone.
void findLateCHRTokens(Inspection &In) {
  if (!isHot(In.F))
    return;
  if (hasTestsToMerge(In.F))
    findPadsInPHIs(In, In.F);
  // When unwinding is the only way out, releases up to 21 infer from a sample
  // profile that the cleanup is as hot as the entry, and inline into it.
  if (ProfileSummaryInfo(*In.F.getParent()).hasSampleProfile() &&
      !hasTerminator<ReturnInst>(In.F))
    withOldInliner(In, [&](Function &Old) { findPadsInPHIs(In, Old); });
}

} // namespace thinice
