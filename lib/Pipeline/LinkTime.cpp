#include "Pipeline/LinkTime.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace thinice {

/// What \p Call yields if its test passes.
static Value *passedTest(CallBase &Call) {
  IRBuilder<> Builder(&Call);
  Intrinsic::ID Kind = Call.getIntrinsicID();
  if (Kind == Intrinsic::type_test || Kind == Intrinsic::public_type_test)
    return Builder.getTrue();
  Value *Table = Call.getArgOperand(0), *Offset = Call.getArgOperand(1);
  Value *Callee =
      Kind == Intrinsic::type_checked_load
          ? static_cast<Value *>(Builder.CreateLoad(
                Builder.getPtrTy(), Builder.CreatePtrAdd(Table, Offset)))
          : Builder.CreateIntrinsic(Intrinsic::load_relative,
                                    {Offset->getType()}, {Table, Offset});
  return Builder.CreateInsertValue(
      Builder.CreateInsertValue(PoisonValue::get(Call.getType()), Callee, 0),
      Builder.getTrue(), 1);
}

void passTypeTests(Module &M) {
  for (StringRef Name :
       {"llvm.type.test", "llvm.public.type.test", "llvm.type.checked.load",
        "llvm.type.checked.load.relative"})
    if (Function *Test = M.getFunction(Name))
      for (User *Call : make_early_inc_range(Test->users())) {
        Call->replaceAllUsesWith(passedTest(*cast<CallBase>(Call)));
        cast<Instruction>(Call)->eraseFromParent();
      }
}

void optimiseAtLinkTime(Module &M, TargetMachine &Target, unsigned Level,
                        bool Thin, PipelineObserver &Observer,
                        const ModuleSummaryIndex *Index) {
  if (Level > 0)
    Target.setOptLevel(Level > 2 ? CodeGenOptLevel::Aggressive
                                 : CodeGenOptLevel::Default);
  PassInstrumentationCallbacks Instrumentation;
  Observer.attach(Instrumentation, /*IsLast=*/true);
  Instrumentation.registerShouldRunOptionalPassCallback(
      [](StringRef, const Any &IR) {
        const auto *F = any_cast<const Function *>(&IR);
        return !F || !(*F)->hasOptNone();
      });
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.SLPVectorization = Level > 1;
  PassBuilder Builder(&Target, Tuning, std::nullopt, &Instrumentation);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(SCCs);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  ModulePassManager Passes =
      Thin ? Builder.buildThinLTODefaultPipeline(Levels[Level], Index)
           : Builder.buildLTODefaultPipeline(Levels[Level], nullptr);
  Passes.run(M, Modules);
}

} // namespace thinice
