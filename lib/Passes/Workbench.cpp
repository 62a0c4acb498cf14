#include "Passes/Workbench.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfileSummary.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace thinice {
namespace {

/// A profile summary under which any function that ran at all is hot.
class EverythingIsHot : public ProfileSummaryAnalysis {
public:
  Result run(Module &M, ModuleAnalysisManager &) {
    Holder = std::make_unique<Module>("summary", M.getContext());
    ProfileSummary Summary(ProfileSummary::PSK_Instr,
                           {{ProfileSummary::Scale, 1, 1}}, 1, 1, 1, 1, 1, 1);
    Holder->setProfileSummary(Summary.getMD(M.getContext()),
                              ProfileSummary::PSK_Instr);
    return ProfileSummaryInfo(*Holder);
  }

private:
  std::unique_ptr<Module> Holder;
};

} // namespace

struct Workbench::Managers {
  explicit Managers(TargetMachine *Target) : Builder(Target) {
    Modules.registerPass([] { return EverythingIsHot(); });
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(SCCs);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  }

  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
};

Workbench::Workbench(TargetMachine *Target)
    : State(std::make_unique<Managers>(Target)) {}

Workbench::~Workbench() = default;

FunctionAnalysisManager &Workbench::analyses() { return State->Functions; }

void Workbench::forget() { State->Functions.clear(); }

void Workbench::run(Function &F, StringRef Pipeline) {
  forget();
  F.setEntryCount(UINT32_MAX);
  State->Modules.getResult<ProfileSummaryAnalysis>(*F.getParent());
  FunctionPassManager Passes;
  cantFail(State->Builder.parsePassPipeline(Passes, Pipeline));
  Passes.run(F, State->Functions);
}

ScratchCopy::ScratchCopy(Function &Original, Workbench &Bench) : Bench(Bench) {
  ValueToValueMapTy Unused;
  Copy = CloneFunction(&Original, Unused);
}

ScratchCopy::~ScratchCopy() {
  Bench.forget();
  Copy->eraseFromParent();
}

} // namespace thinice
