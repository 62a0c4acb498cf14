#include "Frontend/FrontEnd.h"
#include "Command/Flags.h"
#include "Config/WindowsHeaders.h"
#include "Frontend/Builds.h"
#include "Frontend/HostCommand.h"
#include "Frontend/Inputs.h"
#include "Frontend/ModuleSources.h"
#include "Frontend/ProfileFlags.h"
#include "Frontend/Retarget.h"
#include "Support/BackEnds.h"
#include "Support/ClangCompat.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace thinice {
namespace {

/// Keeps the first error that makes the parse worthless.
class ErrorCollector : public DiagnosticConsumer {
public:
  ErrorCollector(const Command &Compile, const Build &TheBuild,
                 FirstError &First)
      : Compile(Compile), TheBuild(TheBuild), First(First) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    First.IsRefusal |= Info.getID() == diag::err_pp_hash_error;
    // The driver applies -Werror before the warnings can be turned off.
    bool IsError = Level >= DiagnosticsEngine::Error &&
                   Info.getDiags()->getDiagnosticIDs()->isDefaultMappingAsError(
                       Info.getID());
    if (!First.Text.empty() ||
        (!IsError && Info.getID() != diag::warn_drv_unknown_argument_clang_cl))
      return;
    // A file may forbid the optimiser, or want a release flag that we lack.
    if (TheBuild.IsImplied && Info.getID() == diag::err_pp_hash_error)
      return;
    SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    if (isAboutForeignFlag(Info.getID()) && !mentionsOwnFlag(Text))
      return;
    if (Info.getLocation().isValid() && Info.hasSourceManager())
      First.Text = Info.getSourceManager()
                       .getFileLoc(Info.getLocation())
                       .printToString(Info.getSourceManager()) +
                   ": ";
    First.Text += Text;
    ++NumErrors;
    if (Info.getID() == diag::err_pp_file_not_found)
      First.Text += adviceOnHeaders();
  }

private:
  StringRef adviceOnHeaders() const {
    llvm::Triple Target = tripleOf(Compile);
    if (Target.isWindowsMSVCEnvironment() && !WindowsHeaders::find())
      return "; for the headers of Windows, run 'thinice get windows-headers' "
             "or give a build /winsysroot";
    if (Target.getOS() != llvm::Triple(LLVM_DEFAULT_TARGET_TRIPLE).getOS() ||
        !onlyChangesCodeGeneration(TheBuild))
      return "; if it is for another target, give the build that target's "
             "headers with --sysroot, /winsysroot or -isystem";
    return "";
  }

  /// A database made for GCC or MSVC is full of these.
  static bool isAboutForeignFlag(unsigned Id) {
    return llvm::is_contained<unsigned>(
        {diag::err_drv_unknown_argument,
         diag::err_drv_unknown_argument_with_suggestion,
         diag::warn_drv_unknown_argument_clang_cl,
         diag::err_drv_unsupported_opt,
         diag::err_drv_unsupported_opt_with_suggestion,
         diag::err_drv_unsupported_opt_for_target,
         diag::err_drv_unsupported_option_argument,
         diag::err_drv_unsupported_option_argument_for_target,
         diag::err_drv_clang_unsupported},
        Id);
  }

  /// The build's own flags are written for clang, so a typo must not pass.
  bool mentionsOwnFlag(StringRef Text) const {
    return llvm::any_of(TheBuild.Flags, [&](const std::string &Flag) {
      return Text.contains("'" + Flag + "'") && !isFlagOfAnotherRelease(Flag);
    });
  }

  const Command &Compile;
  const Build &TheBuild;
  FirstError &First;
};

class PlannedFrontEnd : public FrontEnd, public tooling::FrontendActionFactory {
public:
  PlannedFrontEnd(const AnalysisRequest &Request,
                  const ModuleFileSystem &Modules,
                  llvm::function_ref<Report(FrontEnd &)> Use)
      : Request(Request), Modules(Modules), Use(Use) {}

  /// Empty if the driver refused the command.
  std::optional<Report> Result;

private:
  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Errors) override {
    SourceManagerForFile Scratch("scratch", "");
    DiagnosticsEngine &Heard = Scratch.get().getDiagnostics();
    Heard.setClient(Errors, /*ShouldOwnClient=*/false);
    compat::checkTarget(Invocation->getTargetOpts(), Heard);
    if (Errors->getNumErrors())
      return false;
    silence(*Invocation);
    Modules.redirect(*Invocation);
    // With OpenMP offloading, a later job optimises the host's code.
    if (!Invocation->getLangOpts().OMPTargetTriples.empty())
      Invocation->getCodeGenOpts().DisableLLVMPasses = false;
    PreprocessorOptions &Preprocessor = Invocation->getPreprocessorOpts();
    replacePrecompiledHeader(Preprocessor, *Files, Containers->getRawReader());
    Preprocessor.RetainRemappedFileBuffers = true;
    for (const auto &File : Request.Unsaved)
      Preprocessor.addRemappedFile(
          File.first(), Buffers
                            .emplace_back(llvm::MemoryBuffer::getMemBuffer(
                                File.second, File.first()))
                            .get());
    Planned = Invocation.get();
    Run = [&] {
      Error = {};
      Errors->clear();
      FrontendActionFactory::runInvocation(
          std::make_shared<CompilerInvocation>(*Invocation), Files, Containers,
          Errors);
    };
    Result = Use(*this);
    return true;
  }

  void run(std::unique_ptr<FrontendAction> Action) override {
    Next = std::move(Action);
    Run();
  }
  std::unique_ptr<FrontendAction> create() override { return std::move(Next); }
  const CodeGenOptions &codeGeneration() const override {
    return Planned->getCodeGenOpts();
  }
  const LangOptions &language() const override {
    return Planned->getLangOpts();
  }

  static void silence(CompilerInvocation &Invocation) {
    DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
    // Unlike -w, this covers the warnings that newer releases made errors.
    Diagnostics.Warnings = {"no-everything"};
    Diagnostics.IgnoreWarnings = true;
    Diagnostics.ShowCarets = false;
    Diagnostics.VerifyDiagnostics = false;
    Diagnostics.DiagnosticLogFile.clear();
    Diagnostics.DiagnosticSerializationFile.clear();
    Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
    FrontendOptions &Frontend = Invocation.getFrontendOpts();
    Frontend.StatsFile.clear();
    Frontend.AddPluginActions.clear();
    Frontend.DisableFree = true;
  }

  /// It is probably another release's, or not built yet: read the header.
  static void replacePrecompiledHeader(PreprocessorOptions &Options,
                                       FileManager &Files,
                                       const PCHContainerReader &Reader) {
    StringRef Precompiled = Options.ImplicitPCHInclude;
    if (Precompiled.empty())
      return;
    std::string Header = Precompiled.rsplit('.').first.str();
    if (!Files.getOptionalFileRef(Header)) {
      SourceManagerForFile Scratch("scratch", "");
      DiagnosticsEngine &Unheard = Scratch.get().getDiagnostics();
      Unheard.setClient(new IgnoringDiagConsumer);
      Header = ASTReader::getOriginalSourceFile(Precompiled.str(), Files,
                                                Reader, Unheard);
    }
    if (Header.empty())
      return;
    Options.ImplicitPCHInclude.clear();
    if (!llvm::is_contained(Options.Includes, Header))
      Options.Includes.insert(Options.Includes.begin(), Header);
  }

  const AnalysisRequest &Request;
  const ModuleFileSystem &Modules;
  llvm::function_ref<Report(FrontEnd &)> Use;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Buffers;
  const CompilerInvocation *Planned = nullptr;
  std::function<void()> Run;
  std::unique_ptr<FrontendAction> Next;
};

} // namespace

static Report failure(std::string Problem) {
  Report Failed;
  Failed.Problems = {std::move(Problem)};
  return Failed;
}

Report withFrontEnd(Command Compile, const AnalysisRequest &Request,
                    const Build &TheBuild,
                    llvm::function_ref<Report(FrontEnd &)> Use) {
  if (syntaxOf(Compile.CommandLine) == Syntax::FrontEnd)
    return failure("its only command is a -cc1 one, which is private to its "
                   "release; record the command that ran clang");
  auto Saved = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  if (std::error_code Failure =
          Saved->setCurrentWorkingDirectory(Compile.Directory))
    return failure("cannot enter the command's directory '" +
                   Compile.Directory + "': " + Failure.message());
  auto InMemory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Saved);
  Both->pushOverlay(InMemory);
  // The driver and the search for headers need a file to exist, and an editor's
  // may never have been saved.
  for (const auto &File : Request.Unsaved)
    if (!Saved->exists(File.first()))
      InMemory->addFile(File.first(), 0,
                        llvm::MemoryBuffer::getMemBuffer(File.second));

  registerTargets();
  auto Modules =
      llvm::makeIntrusiveRefCnt<ModuleFileSystem>(Both, Request, TheBuild);
  PlannedFrontEnd Host(Request, *Modules, Use);
  Compile = applyBuild(std::move(Compile), TheBuild);
  passOnLaterFlags(Compile.CommandLine);
  Host.ProfileProblem = dropUnusableProfile(Compile, *Saved);
  Host.Files = Saved.get();
  auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Modules);
  // Another compiler may take a value that clang refuses, as GCC's -mabi=lp64.
  // A build's own flags are written for clang, so there it is a mistake.
  std::vector<std::string> Notices;
  while (true) {
    Host.Arguments = Compile.CommandLine;
    Host.Error = {};
    tooling::ToolInvocation Driver(argumentsForHost(Compile, *InMemory), &Host,
                                   Files.get(),
                                   std::make_shared<PCHContainerOperations>());
    ErrorCollector Errors(Compile, TheBuild, Host.Error);
    Driver.setDiagnosticConsumer(&Errors);
    Driver.run();
    std::optional<std::string> Refused =
        Host.Result ? std::nullopt
                    : dropRefusedFlag(Compile.CommandLine, Host.Error.Text);
    auto IsRefused = [&](StringRef Own) {
      return StringRef(*Refused).ends_with(Own);
    };
    if (!Refused ||
        (!TheBuild.IsImplied && llvm::any_of(TheBuild.Flags, IsRefused)))
      break;
    Notices.push_back("'" + *Refused + "' is left out: " + Host.Error.Text);
  }
  Report Result =
      Host.Result ? std::move(*Host.Result) : failure(Host.Error.describe());
  llvm::append_range(Result.Inputs, Saved->inputs());
  llvm::append_range(Result.Notices, Notices);
  if (std::optional<std::string> Notice = noticeOfLibraries(Compile))
    Result.Notices.push_back(*Notice);
  llvm::append_range(Result.Inputs, Modules->outcome().Inputs);
  // The importer's own error is only that the module is missing.
  if (!Modules->outcome().Problems.empty())
    Result.Problems = Modules->outcome().Problems;
  if (!Host.ProfileProblem.empty())
    Result.Notices.push_back(Host.ProfileProblem);
  return Result;
}

} // namespace thinice
