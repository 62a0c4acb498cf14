#include "Probe/Phases.h"
#include "Pipeline/BackEnd.h"
#include "Support/ClangCompat.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace thinice {

namespace {

class ErrorRelay : public DiagnosticHandler {
public:
  explicit ErrorRelay(Inspector &Inspect) : Inspect(Inspect) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error)
      return true;
    std::string Text;
    raw_string_ostream Out(Text);
    DiagnosticPrinterRawOStream Printer(Out);
    // The "line" that it would add is a number for clang's own use.
    if (const auto *Asm = dyn_cast<DiagnosticInfoInlineAsm>(&Info))
      Printer << Asm->getMsgStr();
    else
      Info.print(Printer);
    if (is_contained({DK_SampleProfile, DK_PGOProfile}, Info.getKind())) {
      Evidence Piece;
      Piece.ProfileProblem = "the profile cannot be read: " + Text;
      Inspect.send(Piece);
    } else {
      Inspect.fail(HostFailure::Kind::Error, Text);
    }
    return true;
  }

private:
  Inspector &Inspect;
};

} // namespace

void relayErrors(LLVMContext &Context, Inspector &Inspect) {
  Context.setDiagnosticHandler(std::make_unique<ErrorRelay>(Inspect));
}

bool needsOptimiser(const Module &M, const Inspector &Inspect) {
  return any_of(
      M, [&](const Function &F) { return Inspect.needs(F, Phase::Optimiser); });
}

void optimiseAsCompiler(clang::CompilerInstance &Compiler, Module &M,
                        PipelineObserver &Observer, Inspector &Inspect) {
  clang::CodeGenOptions &Options = Compiler.getCodeGenOpts();
  bool IsLast = !Options.PrepareForLTO;
  // Old releases optimise fully before a full link, and new ones put it off.
  Options.PrepareForLTO = Options.PrepareForThinLTO;
  // The link reads the bitcode of a fat object, and not its code.
  Options.FatLTO = false;
  Options.PassBuilderCallbacks.emplace_back([&](PassBuilder &Builder) {
    Observer.attach(*Builder.getPassInstrumentationCallbacks(), IsLast);
  });
  Inspect.enter("the optimiser", nullptr);
  compat::runBackend(Compiler, M, clang::Backend_EmitNothing);
}

void finishCompiling(Module &M, TargetMachine &Target, Inspector &Inspect) {
  Inspect.enter("the optimiser", nullptr);
  for (Function &F : M)
    if (Inspect.needs(F, Phase::BackEnd))
      Inspect.verify(F);
  Inspect.inspectAll({Stage::Kind::Optimised}, M);
  Inspect.finishBefore(Phase::BackEnd);
  emitMachineCode(M, Target, Inspect);
}

} // namespace thinice
