#include "Passes/Predicates.h"
#include "Passes/Inspection.h"

using namespace llvm;

namespace thinice {

ArrayRef<Predicate> allPredicates() {
  constexpr bool HostHasIt = true;
  constexpr auto *HasCallBr = hasTerminator<CallBrInst>;
  constexpr auto *HasCatchSwitch = hasTerminator<CatchSwitchInst>;
  // clang-format off
  static const Predicate Table[] = {
      {{"unreachable-token"},
       Stage::FrontEnd, producesTokens, findUnreachableTokens},

      {{"instcombine-catchswitch-not"},
       Stage::BeforeInstCombine, HasCatchSwitch, findNegatedCatchSwitchFlags,
       HostHasIt},

      {{"lsr-callbr-exit", "licm-callbr-exit"},
       Stage::BeforeLoopPasses, HasCallBr, findSplitLoopExits},
      {{"callbr-output-loop-bound"},
       Stage::BeforeLoopPasses, hasCallBrOutput, findOutputsInTripCounts,
       HostHasIt},

      {{"chr-coro-id", "chr-coro-save", "chr-funclet-token",
        "chr-region-with-coroutine"},
       Stage::BeforeCoroSplit, hasClonableToken, findEarlyCHRTokens},
      {{"corosplit-cleanup-phi"},
       Stage::BeforeCoroSplit, isCoroutine, findCleanupPHIsWithTwoEdges},
      {{"corosplit-dispatch-phi", "corosplit-nested-catch",
        "coroutine-catchswitch-phi"},
       Stage::BeforeCoroSplit, isCoroutine, findPHIsSplitByCoroSplit,
       HostHasIt},
      {{"coro-catch-slot"},
       Stage::BeforeCoroSplit, isCoroutine, findCatchSlotsInFrame, HostHasIt},
      {{"coro-async-eh"},
       Stage::BeforeCoroSplit, isCoroutine, findAsyncScopes, HostHasIt},
      {{"coro-dynamic-alloca", "coro-scalable-vector"},
       Stage::BeforeCoroSplit, isCoroutine, findUnsizedFrameFields, HostHasIt},

      {{"coro-inalloca"},
       Stage::AfterCoroSplit, passesInAlloca, findInAllocaInFrame},

      {{"chr-funclet-token"},
       Stage::BeforeCHR, hasFunclets, findLateCHRTokens, HostHasIt},

      {{"callbr-critical-edge"},
       Stage::Optimised, HasCallBr, findCriticalCallBrEdges},
      {{"callbr-output-taken"},
       Stage::Optimised, hasCallBrOutput, findOutputsReadAfterJump},
      {{"callbr-output-far-offset"},
       Stage::Optimised, hasCallBrOutput, findFarOffsetsFromOutputs, HostHasIt},
      {{"callbr-output-memory"},
       Stage::Optimised, HasCallBr, findOverlookedMemoryOutputs},
      {{"callbr-output-matching"},
       Stage::Optimised, HasCallBr, findMatchingInputs},
      {{"catchswitch-phi"},
       Stage::Optimised, HasCatchSwitch, findCatchSwitchPHIs},
      {{"lsr-catchswitch"},
       Stage::Optimised, HasCatchSwitch, findPHIsRewrittenByLSR},
      {{"sancov-funclet"},
       Stage::Optimised, hasFunclets, findCallsWithoutFunclet},

      {{"callbr-output-spill", "callbr-output-rejoin", "callbr-output-flag"},
       Stage::AfterRegisterAllocation, readsOutputAfterJump,
       findOutputsLostInMachineCode},
      {{"callbr-output-taken"},
       Stage::AfterRegisterAllocation, hasUnoptimisedOutput,
       findOutputsReloadedTooEarly},
      {{"callbr-output-rejoin", "callbr-output-flag"},
       Stage::Standalone, readsOutputAfterJump, guessLostOutputs},
  };
  // clang-format on
  return Table;
}

} // namespace thinice
