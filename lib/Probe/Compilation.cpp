#include "Probe/Compilation.h"
#include "Frontend/HostSetup.h"
#include "IR/Profile.h"
#include "Link/Bitcode.h"
#include "Link/LinkFlags.h"
#include "Pipeline/LinkTime.h"
#include "Probe/Phases.h"
#include "Probe/SourceFacts.h"
#include "Support/ClangCompat.h"
#include "Support/Error.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace thinice {

namespace {

class FirstErrorText : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level >= clang::DiagnosticsEngine::Error && Text.empty())
      Info.FormatDiagnostic(Text);
  }

  SmallString<0> Text;
};

} // namespace

static void emptyBody(const clang::FunctionDecl &Crashing) {
  auto &Function = const_cast<clang::FunctionDecl &>(Crashing);
  Function.setBody(clang::CompoundStmt::CreateEmpty(Function.getASTContext(), 0,
                                                    /*HasFPFeatures=*/false));
}

static void declareAllBut(const Definitions &Kept, const Program &Code) {
  for (const Definition &R : Code.definitions())
    if (R.function() && !Kept.contains(&R))
      const_cast<clang::FunctionDecl *>(R.function())->setBody(nullptr);
}

/// Tells clang's code generator all that the parser told its consumer.
static Expected<clang::CodeGenerator &> generateCode(const ParsedUnit &Unit,
                                                     LLVMContext &Context) {
  clang::CompilerInstance &Compiler = Unit.Compiler;
  // The unit's earlier errors, if any, were warnings made errors by -Werror.
  static FirstErrorText Errors;
  clang::DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
  BuryPointer(Diagnostics.takeClient());
  Diagnostics.setClient(&Errors, /*ShouldOwnClient=*/false);
  Diagnostics.Reset(/*soft=*/true);
  Diagnostics.setIgnoreAllWarnings(true);
  // The file alone does not show which virtual functions are called.
  clang::CodeGenOptions &Options = Compiler.getCodeGenOpts();
  Options.VirtualFunctionElimination = false;

  static std::unique_ptr<clang::CodeGenerator> Generator(
      clang::CreateLLVMCodeGen(
          Diagnostics, Compiler.getFrontendOpts().Inputs.front().getFile(),
          &Compiler.getVirtualFileSystem(), Compiler.getHeaderSearchOpts(),
          Compiler.getPreprocessorOpts(), Options, Context));
  static_cast<clang::ASTConsumer &>(*Generator)
      .Initialize(Compiler.getASTContext());
  Unit.Record.replay(*Generator);
  Generator->HandleTranslationUnit(Compiler.getASTContext());
  if (Diagnostics.hasErrorOccurred())
    return makeError("code generation fails: " + Errors.Text);
  return *Generator;
}

static std::vector<EmittedFunction>
listFunctions(clang::CodeGenerator &Generator) {
  auto DeclarationOf = [&](const Function &F) {
    return Generator.GetDeclForMangledName(F.getName());
  };
  auto UserOf = [&](const Function &F) -> const Function * {
    if (F.hasLocalLinkage() && !DeclarationOf(F))
      for (const User *Use : F.users())
        if (const auto *From = dyn_cast<Instruction>(Use))
          return From->getFunction();
    return nullptr;
  };
  std::vector<EmittedFunction> Emitted;
  for (const Function &F : *Generator.GetModule()) {
    if (F.isDeclaration())
      continue;
    SmallPtrSet<const Function *, 4> Passed{&F};
    const Function *Outermost = &F;
    for (const Function *Next;
         (Next = UserOf(*Outermost)) && Passed.insert(Next).second;)
      Outermost = Next;
    Emitted.push_back({F.getName().str(),
                       Outermost == &F ? "" : Outermost->getName().str(),
                       Program::identify(DeclarationOf(F))});
  }
  return Emitted;
}

/// So that inlined code still tells one instantiation from another.
static void nameSubprograms(Module &M) {
  for (Function &F : M)
    if (DISubprogram *Described = F.getSubprogram())
      Described->replaceLinkageName(MDString::get(M.getContext(), F.getName()));
}

static void sendUnit(const Module &M, LinkUnit::Kind Is, bool IsUnoptimised,
                     const ProbeRequest &Request, Inspector &Inspect) {
  const clang::CodeGenOptions &Options = Request.Unit.Compiler.getCodeGenOpts();
  Inspect.enter("the bitcode writer", nullptr);
  Evidence Piece;
  Piece.Unit =
      writeUnit(*CloneModule(M), {Is, bool(Options.EnableSplitLTOUnit),
                                  bool(Options.UnifiedLTO), Request.Link.Tag});
  Piece.Unit.IsUnoptimised = IsUnoptimised;
  Inspect.send(Piece);
}

/// Takes the front end's IR through the rest of the compiler. With LTO, that
/// includes a link of the file by itself, which keeps all its functions.
static void compile(Module &M, TargetMachine &Target,
                    const ProbeRequest &Request, Inspector &Inspect) {
  using Kind = LinkUnit::Kind;
  clang::CompilerInstance &Compiler = Request.Unit.Compiler;
  const clang::CodeGenOptions &Options = Compiler.getCodeGenOpts();
  const LinkRequest &Link = Request.Link;
  Kind Is = !Options.PrepareForLTO || !Options.OptimizationLevel ? Kind::Native
            : Options.PrepareForThinLTO ? Kind::Thin
                                        : Kind::Regular;
  bool IsLinked = Options.PrepareForLTO, IsThin = Options.PrepareForThinLTO;
  // A host that splits coroutines before the link imports before that, so as to
  // stand for the releases that do not.
  bool IsUnoptimised = Is == Kind::Native ||
                       (IsThin && LLVM_VERSION_MAJOR < FirstToSplitAtLink &&
                        any_of(M, std::mem_fn(&Function::isPresplitCoroutine)));
  if (Link.makesUnits() && IsUnoptimised)
    sendUnit(M, Is, IsUnoptimised, Request, Inspect);
  bool OwesUnit = Link.makesUnits() && !IsUnoptimised;
  if (!OwesUnit && !Link.makesFindings())
    return;
  Inspect.inspectAll({Stage::Kind::FrontEnd}, M);
  Inspect.finishBefore(Phase::Optimiser);
  bool IsNeeded = !Request.Prune || needsOptimiser(M, Inspect);
  if (!IsNeeded && !OwesUnit)
    return;

  InstrumentationProfile Profile(Options.ProfileInstrumentUsePath);
  auto CheckProfile = [&](Function &F) {
    if (!Profile.isHotButNotApplied(F))
      return;
    Evidence Piece;
    Piece.StaleInProfile = {F.getName().str()};
    Inspect.send(Piece);
  };
  PipelineObserver Observer(Inspect, Request.Prune, CheckProfile);
  optimiseAsCompiler(Compiler, M, Observer, Inspect);
  // The linker does not read invalid IR.
  if (Is != Kind::Native && !Inspect.hasFoundInvalidIR()) {
    Inspect.enter("the optimiser", nullptr);
    for (Function &F : M)
      Inspect.verify(F);
  }
  if (IsLinked && !Inspect.hasFoundInvalidIR()) {
    if (OwesUnit)
      sendUnit(M, Is, IsUnoptimised, Request, Inspect);
    if (!IsNeeded || !Link.makesFindings() ||
        Link.Does == LinkRequest::Step::Judge)
      return;
    passTypeTests(M);
    optimiseAtLinkTime(M, Target,
                       levelOf(Link.Options, Target.getTargetTriple()), IsThin,
                       Observer);
  }
  if (Link.makesFindings())
    finishCompiling(M, Target, Inspect);
}

Error compileUnderInspection(const ProbeRequest &Request, const Attempt &This) {
  This.Recorder.Pass.set(InFrontEnd);
  for (const clang::FunctionDecl *Crashing : This.Emptied)
    emptyBody(*Crashing);
  keepLocations(Request.Candidates);
  if (Request.Only)
    declareAllBut(*Request.Only, Request.Code);
  clang::CompilerInstance &Compiler = Request.Unit.Compiler;
  Expected<std::unique_ptr<TargetMachine>> Target = setUpHost(Compiler);
  if (!Target)
    return Target.takeError();
  // Nothing is freed: the process ends as soon as it has no more to say.
  static LLVMContext Context;
  Expected<clang::CodeGenerator &> Generator =
      generateCode(Request.Unit, Context);
  if (!Generator)
    return Generator.takeError();
  Module &M = *Generator->GetModule();
  Evidence Listing;
  Listing.Emitted = listFunctions(*Generator);
  Listing.Reached = {{Stage::Kind::FrontEnd}};
  This.Send(Listing);
  if (Request.StopsAfterFrontEnd)
    return Error::success();

  StringSet<> Wanted;
  Definitions Emitted = emittedDefinitions(Request.Code, Listing.Emitted);
  DenseSet<uint64_t> MayBeInvalid;
  for (const Candidate *Proposed : Request.Wanted) {
    if (!Request.Prune || Emitted.contains(Proposed->In))
      Wanted.insert(Proposed->Defect->Id);
    if (Proposed->Defect->failsIn(InFrontEnd) || Proposed->Defect->isCatchAll())
      MayBeInvalid.insert(Program::identify(Proposed->In->Declaration));
  }
  const std::string &SamplePath = Compiler.getCodeGenOpts().SampleProfileFile;
  // The loader of samples would go by these names, where the real one has none.
  if (SamplePath.empty())
    nameSubprograms(M);
  SampleProfile Samples(SamplePath);
  Origins Sources(Listing.Emitted);
  attachFacts(M, Sources, Request.Candidates);
  Inspector Inspect({Wanted, Sources, This.Excluded, Target->get(), Samples,
                     This.Recorder, This.Send});
  relayErrors(Context, Inspect);
  Inspect.applyExclusions(M);
  for (Function &F : M)
    if (MayBeInvalid.contains(Sources.declarationOf(F.getName())))
      Inspect.verify(F);
  if (Inspect.hasFoundInvalidIR())
    return Error::success();
  if (Request.Prune && This.isWorthLookahead())
    Inspect.startLookahead(M);
  compile(M, **Target, Request, Inspect);
  Inspect.finishBefore(Phase::Done);
  This.Recorder.finish(FlightRecorder::Ending::Finished);
}

bool compilesWithoutError(const ParsedUnit &Unit) {
  struct Quiet : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
  };
  static LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<Quiet>());
  if (errorToBool(setUpHost(Unit.Compiler).takeError()))
    return false;
  Expected<clang::CodeGenerator &> Generator = generateCode(Unit, Context);
  if (errorToBool(Generator.takeError()))
    return false;
  clang::CodeGenOptions &Options = Unit.Compiler.getCodeGenOpts();
  Options.PrepareForLTO = Options.PrepareForThinLTO = false;
  compat::runBackend(Unit.Compiler, *Generator->GetModule(),
                     Options.DisableIntegratedAS ? clang::Backend_EmitAssembly
                                                 : clang::Backend_EmitObj);
  return !Context.getDiagHandlerPtr()->HasErrors;
}

} // namespace thinice
