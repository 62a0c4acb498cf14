#include "Probe/BackEnd.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace thinice {

void optimiseAtLinkTime(Module &M, TargetMachine *Target, unsigned Level,
                        bool Thin, PipelineObserver &Observer) {
  PassInstrumentationCallbacks Instrumentation;
  Observer.attach(Instrumentation, /*IsLast=*/true);
  Instrumentation.registerShouldRunOptionalPassCallback(
      [](StringRef, const Any &IR) {
        const auto *F = any_cast<const Function *>(&IR);
        return !F || !(*F)->hasOptNone();
      });
  PipelineTuningOptions Tuning;
  Tuning.LoopVectorization = Tuning.SLPVectorization = Level > 1;
  PassBuilder Builder(Target, Tuning, std::nullopt, &Instrumentation);
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(SCCs);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(
      Passes, ((Thin ? "thinlto<O" : "lto<O") + Twine(Level) + ">").str()));
  Passes.run(M, Modules);
}

namespace {

/// The legacy pass manager has no instrumentation, so this goes before each
/// pass instead.
class Announcer : public FunctionPass {
public:
  Announcer(Inspector &Look, StringRef Next, bool FollowsCodeGenPrepare)
      : FunctionPass(ID), Look(Look), Next(Next),
        FollowsCodeGenPrepare(FollowsCodeGenPrepare) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }
  bool runOnFunction(Function &F) override {
    if (FollowsCodeGenPrepare && Look.isSuspected(F)) {
      Look.verify(F);
      if (Look.isSetAside(F))
        stubOut(F);
    }
    Look.enter(Next, &F);
    return false;
  }

private:
  static inline char ID;
  Inspector &Look;
  StringRef Next;
  bool FollowsCodeGenPrepare;
};

class MachineInspection : public MachineFunctionPass {
public:
  explicit MachineInspection(Inspector &Look)
      : MachineFunctionPass(ID), Look(Look) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    Look.inspect(Stage::AfterRegisterAllocation, MF.getFunction(), &MF);
    return false;
  }

private:
  static inline char ID;
  Inspector &Look;
};

/// Takes the target's real pipeline, up to where spill slots are merged.
class TruncatedPipeline : public legacy::PassManager {
public:
  explicit TruncatedPipeline(Inspector &Look) : Look(Look) {}

  void add(Pass *Next) override {
    if (!Complete && is_contained<AnalysisID>(
                         {&StackSlotColoringID, &PostRAMachineSinkingID,
                          &PrologEpilogCodeInserterID, &ExpandPostRAPseudosID},
                         Next->getPassID())) {
      PassManager::add(new MachineInspection(Look));
      Complete = true;
    }
    if (Complete && !Next->getAsImmutablePass()) {
      Dropped.emplace_back(Next);
      return;
    }
    if (is_contained({PT_Function, PT_Loop}, Next->getPassKind())) {
      PassManager::add(new Announcer(Look, Next->getPassName(),
                                     Previous == "CodeGen Prepare"));
      Previous = Next->getPassName();
    }
    PassManager::add(Next);
  }

private:
  Inspector &Look;
  StringRef Previous;
  bool Complete = false;
  std::vector<std::unique_ptr<Pass>> Dropped;
};

} // namespace

void allocateRegisters(Module &M, TargetMachine &Target, Inspector &Look) {
  bool AnyNeeded = false;
  bool IsUnoptimised = Target.getOptLevel() == CodeGenOptLevel::None;
  for (Function &F : M)
    if ((IsUnoptimised || !F.hasOptNone()) &&
        Look.needs(F, Stage::AfterRegisterAllocation))
      AnyNeeded = true;
    else if (!F.isDeclaration())
      F.deleteBody();
  if (!AnyNeeded)
    return;
  raw_null_ostream Nowhere;
  TruncatedPipeline Passes(Look);
  Passes.add(
      createTargetTransformInfoWrapperPass(Target.getTargetIRAnalysis()));
  Target.addPassesToEmitFile(Passes, Nowhere, nullptr, CodeGenFileType::Null);
  Look.enter("code generation", nullptr);
  Passes.run(M);
}

} // namespace thinice
