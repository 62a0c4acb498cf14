#include "Probe/PipelineObserver.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace thinice {

static constexpr StringLiteral CoroSplit = "CoroSplitPass";

static SmallVector<Function *, 1> functionsOf(const Any &IR) {
  if (const auto *F = any_cast<const Function *>(&IR))
    return {const_cast<Function *>(*F)};
  if (const auto *L = any_cast<const Loop *>(&IR))
    return {(*L)->getHeader()->getParent()};
  SmallVector<Function *, 1> Members;
  if (const auto *SCC = any_cast<const LazyCallGraph::SCC *>(&IR))
    for (LazyCallGraph::Node &Node : **SCC)
      Members.push_back(&Node.getFunction());
  return Members;
}

void PipelineObserver::attach(PassInstrumentationCallbacks &Instrumentation,
                              bool IsLast) {
  IsLastPipeline = IsLast;
  Instrumentation.registerShouldRunOptionalPassCallback(
      [this](StringRef, const Any &IR) {
        SmallVector<Function *, 1> Subjects = functionsOf(IR);
        return Subjects.size() != 1 || isWorthOptimising(*Subjects.front());
      });
  Instrumentation.registerBeforeNonSkippedPassCallback(
      [this](StringRef Pass, const Any &IR) { before(Pass, functionsOf(IR)); });
  Instrumentation.registerAfterPassCallback(
      [this](StringRef Pass, const Any &, const auto &) { after(Pass); });
  Instrumentation.registerAfterPassInvalidatedCallback(
      [this](StringRef Pass, const auto &) { after(Pass); });
}

/// Once inlining is over, no function can change what becomes of another.
bool PipelineObserver::isWorthOptimising(const Function &F) {
  if (!InliningIsOver || !Prune)
    return !Look.isSetAside(F);
  auto [Known, IsNew] = WorthOptimising.try_emplace(&F);
  if (IsNew)
    Known->second = Look.needs(F, Stage::FrontEnd);
  return Known->second && !Look.isSetAside(F);
}

/// The inliner copies an instruction's whole chain of call sites at each level,
/// which is quadratic in the depth. A finding shows only the chain's two ends.
static void shortenInlineChains(Function &F) {
  constexpr size_t End = 12, Longest = 4 * End;
  SmallVector<DILocation *, Longest + 1> Chain;
  for (Instruction &I : instructions(F)) {
    Chain.clear();
    for (DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
      Chain.push_back(At);
    if (Chain.size() <= Longest)
      continue;
    DILocation *Outer = Chain[Chain.size() - End];
    for (DILocation *Inner : reverse(ArrayRef(Chain).take_front(2 * End)))
      Outer = DILocation::get(F.getContext(), Inner->getLine(),
                              Inner->getColumn(), Inner->getScope(), Outer);
    I.setDebugLoc(Outer);
  }
}

static std::optional<Stage> stageBefore(StringRef Pass) {
  return StringSwitch<std::optional<Stage>>(Pass)
      .Case("InstCombinePass", Stage::BeforeInstCombine)
      .Case("FunctionToLoopPassAdaptor", Stage::BeforeLoopPasses)
      .Case(CoroSplit, Stage::BeforeCoroSplit)
      .Case("ControlHeightReductionPass", Stage::BeforeCHR)
      .Default(std::nullopt);
}

void PipelineObserver::before(StringRef Pass, ArrayRef<Function *> Subjects) {
  if (Pass == "CoroCleanupPass" && Prune &&
      !Look.needsOtherThan(
          {Stage::FrontEnd, Stage::BeforeCoroSplit, Stage::AfterCoroSplit}))
    Callbacks.Stop();
  InliningIsOver |=
      IsLastPipeline && Pass == "EliminateAvailableExternallyPass";

  Watched.clear();
  const Function *Blamed = Subjects.empty() ? nullptr : Subjects.front();
  std::optional<Stage> At = stageBefore(Pass);
  for (Function *F : Subjects) {
    if (At && isWorthOptimising(*F))
      Look.inspect(*At, *F);
    if (At == Stage::BeforeCoroSplit)
      Callbacks.Profiled(*F);
    // This pass follows the inliner.
    if (Pass == "PostOrderFunctionAttrsPass")
      shortenInlineChains(*F);
    bool IsSplit = At == Stage::BeforeCoroSplit && F->isPresplitCoroutine();
    if (IsSplit)
      Blamed = F;
    // Elsewhere the pipeline makes transient invalid IR of harmless code.
    if (IsSplit || (At != Stage::BeforeCoroSplit && Look.isSuspected(*F)))
      Watched.emplace_back(F);
  }
  Look.enter(Pass, Blamed);
}

void PipelineObserver::after(StringRef Pass) {
  for (Value *Handle : std::exchange(Watched, {})) {
    auto *F = cast_or_null<Function>(Handle);
    if (F && Pass != CoroSplit)
      Look.verify(*F);
    if (!F || Pass != CoroSplit)
      continue;
    for (StringRef Suffix : {"", ".resume", ".destroy", ".cleanup"})
      if (Function *Part =
              F->getParent()->getFunction((F->getName() + Suffix).str())) {
        Look.inspect(Stage::AfterCoroSplit, *Part);
        Look.enter(Pass, Part);
        Look.verify(*Part);
      }
  }
}

} // namespace thinice
