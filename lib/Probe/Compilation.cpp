#include "Probe/Compilation.h"
#include "Probe/BackEnd.h"
#include "Probe/HostSetup.h"
#include "Probe/Profile.h"
#include "Support/ClangCompat.h"
#include "Support/Wire.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace thinice {
namespace {

class FirstError : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level >= clang::DiagnosticsEngine::Error && Text.empty())
      Info.FormatDiagnostic(Text);
  }

  SmallString<0> Text;
};

/// LLVM's own handler would print, and exit on an error.
class ProfileErrors : public DiagnosticHandler {
public:
  explicit ProfileErrors(Inspector &Look) : Look(Look) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error &&
        is_contained({DK_SampleProfile, DK_PGOProfile}, Info.getKind())) {
      Evidence Piece;
      raw_string_ostream Text(Piece.ProfileProblem);
      DiagnosticPrinterRawOStream Printer(Text);
      Info.print(Printer << "the profile cannot be read: ");
      Look.send(Piece);
    }
    return true;
  }

private:
  Inspector &Look;
};

} // namespace

[[noreturn]] static void giveUp(const Twine &Why, FlightRecorder &Recorder,
                                raw_ostream &Parent) {
  Evidence Piece;
  Piece.Obstacle = Why.str();
  wire::write(Parent, Piece);
  Parent.flush();
  Recorder.finish(FlightRecorder::Ending::Finished);
}

static void emptyBody(const clang::FunctionDecl &Crashing) {
  auto &Function = const_cast<clang::FunctionDecl &>(Crashing);
  Function.setBody(clang::CompoundStmt::CreateEmpty(Function.getASTContext(), 0,
                                                    /*HasFPFeatures=*/false));
}

static Owners findOwners(const Module &M, clang::CodeGenerator &Generator) {
  Owners Result;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Result.set(F.getName(), Program::identify(Generator.GetDeclForMangledName(
                                  F.getName())));
  // An outlined block belongs to the function that it was taken out of.
  for (const Function &F : M)
    if (F.hasLocalLinkage() && !Result.of(F))
      for (const User *Use : F.users())
        if (const auto *From = dyn_cast<Instruction>(Use))
          Result.set(F.getName(), Result.of(*From->getFunction()));
  return Result;
}

/// Passes may add functions and predicates copies, so this walks a snapshot.
static void inspectAll(Module &M, Stage At, Inspector &Look) {
  for (Function *F : SmallVector<Function *>(make_pointer_range(M)))
    Look.inspect(At, *F);
}

static void optimise(Module &M, TargetMachine &Target,
                     const ProbeRequest &Request, Inspector &Look,
                     const std::function<void()> &Finish) {
  clang::CompilerInstance &Compiler = Request.Unit.Compiler;
  clang::CodeGenOptions &Options = Compiler.getCodeGenOpts();
  InstrumentationProfile Profile(Options.ProfileInstrumentUsePath);
  auto NoteIfStale = [&](Function &F) {
    Evidence Piece;
    Piece.StaleInProfile = {Look.owners().of(F)};
    if (Profile.isHotButNotApplied(F))
      Look.send(Piece);
  };
  PipelineObserver Observer(Look, Request.Prune, {NoteIfStale, Finish});
  // Old releases optimise fully before a full link, and new ones put it off.
  bool Linked = Options.PrepareForLTO;
  Options.PrepareForLTO = Options.PrepareForThinLTO;
  Options.PassBuilderCallbacks.emplace_back([&](PassBuilder &Builder) {
    Observer.attach(*Builder.getPassInstrumentationCallbacks(),
                    /*IsLast=*/!Linked);
  });
  Look.enter("the optimiser", nullptr);
  compat::optimise(Compiler, M);
  if (Linked)
    optimiseAtLinkTime(M, &Target, Options.OptimizationLevel,
                       Options.PrepareForThinLTO, Observer);
}

void compileUnderInspection(const ProbeRequest &Request,
                            const Exclusions &Excluded,
                            FlightRecorder &Recorder, raw_ostream &Parent) {
  Recorder.recordCrashes();
  clang::CompilerInstance &Compiler = Request.Unit.Compiler;
  // The unit's earlier errors, if any, were warnings made errors by -Werror.
  FirstError Errors;
  clang::DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
  BuryPointer(Diagnostics.takeClient());
  Diagnostics.setClient(&Errors, /*ShouldOwnClient=*/false);
  Diagnostics.Reset(/*soft=*/true);
  Diagnostics.setIgnoreAllWarnings(true);

  Expected<std::unique_ptr<TargetMachine>> Target = setUpHost(Compiler);
  if (!Target)
    giveUp(toString(Target.takeError()), Recorder, Parent);
  for (const clang::FunctionDecl *Crashing : Excluded.FromFrontEnd)
    emptyBody(*Crashing);

  LLVMContext Context;
  Context.setDiscardValueNames(true);
  std::unique_ptr<clang::CodeGenerator> Generator(clang::CreateLLVMCodeGen(
      Diagnostics, Compiler.getFrontendOpts().Inputs.front().getFile(),
      &Compiler.getVirtualFileSystem(), Compiler.getHeaderSearchOpts(),
      Compiler.getPreprocessorOpts(), Compiler.getCodeGenOpts(), Context));
  static_cast<clang::ASTConsumer &>(*Generator)
      .Initialize(Compiler.getASTContext());
  Request.Unit.Record.replay(*Generator);
  Generator->HandleTranslationUnit(Compiler.getASTContext());
  if (Diagnostics.hasErrorOccurred())
    giveUp("code generation fails: " + Errors.Text, Recorder, Parent);
  Module &M = *Generator->GetModule();

  Owners Origins = findOwners(M, *Generator);
  SampleProfile Samples(Compiler.getCodeGenOpts().SampleProfileFile);
  Inspector Look(Request.Wanted, Origins, Target->get(), Samples, Recorder,
                 Parent);
  Context.setDiagnosticHandler(std::make_unique<ProfileErrors>(Look));
  auto Finish = [&] {
    Look.reach(Stage::Standalone);
    Recorder.finish(FlightRecorder::Ending::Finished);
  };
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    bool Crashed = Excluded.Owners.contains(Origins.of(F)) ||
                   Excluded.Functions.contains(F.getName());
    if (!Crashed && Request.VerifyFirst.contains(Origins.of(F))) {
      Look.enter("", &F);
      Look.verify(F);
    }
    if (Crashed || Look.isSetAside(F))
      stubOut(F);
  }
  inspectAll(M, Stage::FrontEnd, Look);
  Look.reach(Stage::BeforeInstCombine);

  if (Request.Prune && none_of(M, [&](const Function &F) {
        return Look.needs(F, Stage::BeforeInstCombine);
      }))
    Finish();
  optimise(M, **Target, Request, Look, Finish);
  inspectAll(M, Stage::Optimised, Look);
  Look.reach(Stage::AfterRegisterAllocation);

  allocateRegisters(M, **Target, Look);
  Finish();
  llvm_unreachable("the process has ended");
}

} // namespace thinice
