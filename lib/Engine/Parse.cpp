#include "Engine/Parse.h"
#include "Engine/BuildAnalysis.h"
#include "Engine/DirectiveScan.h"
#include "Engine/Shortcuts.h"
#include "Frontend/Builds.h"
#include "Frontend/FrontEnd.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"

using namespace clang;

namespace thinice {

static NamespaceDecl *namespaceIn(const DeclContext *Scope, StringRef Name) {
  return Scope ? Scope->lookup(&Scope->getParentASTContext().Idents.get(Name))
                     .find_first<NamespaceDecl>()
               : nullptr;
}

static NamedDecl *templateIn(const DeclContext *Scope, StringRef Name) {
  if (Scope)
    for (NamedDecl *Found :
         Scope->lookup(&Scope->getParentASTContext().Idents.get(Name)))
      return Found->getUnderlyingDecl();
  return nullptr;
}

bool declaresCoroutinesTS(const ASTContext &Context) {
  NamespaceDecl *Std = namespaceIn(Context.getTranslationUnitDecl(), "std");
  return templateIn(namespaceIn(Std, "experimental"), "coroutine_traits");
}

namespace {

/// The host looks for two templates in std, which the Coroutines TS has in
/// std::experimental. For a release that has the TS, this shows them in both.
class CoroutinesTSRecord : public ParseRecord {
public:
  CoroutinesTSRecord(Preprocessor &PP, const ReleaseMacros *Pretend)
      : ParseRecord(PP, Pretend), PP(PP) {}

private:
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    const IdentifierTable &Names = PP.getIdentifierTable();
    if (auto Macro = Names.find("__cpp_coroutines");
        Macro != Names.end() && Macro->second->hasMacroDefinition() &&
        Group.isSingleDecl())
      showInStd(Group.getSingleDecl()->getTranslationUnitDecl());
    return ParseRecord::HandleTopLevelDecl(Group);
  }

  static void showInStd(const TranslationUnitDecl *Unit) {
    NamespaceDecl *Std = namespaceIn(Unit, "std");
    for (StringRef Name : {"coroutine_traits", "coroutine_handle"})
      if (NamedDecl *Own = templateIn(namespaceIn(Std, "experimental"), Name);
          Own && !templateIn(Std, Name))
        Std->makeDeclVisibleInContext(Own);
  }

  const Preprocessor &PP;
};

using UnitHandler = llvm::function_ref<void(CompilerInstance &, ParseRecord &)>;

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const FrontEnd &Host, const ReleaseMacros *Pretend,
              ParseHooks &Hooks, UnitHandler Handle)
      : Host(Host), Pretend(Pretend), Hooks(Hooks), Handle(Handle) {}

private:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    Hooks.beforeReadingSource(Compiler);
    return true;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    auto Consumer = std::make_unique<CoroutinesTSRecord>(
        Compiler.getPreprocessor(), Pretend);
    Record = Consumer.get();
    Hooks.beforeParsing(Compiler.getPreprocessor(), Host);
    return Consumer;
  }
  void EndSourceFileAction() override {
    Handle(getCompilerInstance(), *Record);
  }

  const FrontEnd &Host;
  const ReleaseMacros *Pretend;
  ParseHooks &Hooks;
  UnitHandler Handle;
  ParseRecord *Record = nullptr;
};

} // namespace

static Report problemsOf(const FrontEnd &Host) {
  Report Result;
  if (!Host.Error.Text.empty())
    Result.Problems = {Host.Error.Text};
  return Result;
}

static std::string rejectionOf(const FrontEnd &Host, ASTContext &Context) {
  const std::string &Text = Host.Error.Text;
  if (Text.empty() || (!StringRef(Text).contains("experimental/coroutine") &&
                       !declaresCoroutinesTS(Context)))
    return Text;
  return Text + "; it uses the Coroutines TS, which clang 17 dropped and which "
                "is checked given -fcoroutines-ts, or only releases before 17";
}

/// The command as the release of \p Pretend reads it.
static Command inRelease(Command Compile, const ReleaseMacros *Pretend) {
  if (Pretend && Pretend->HasCoroutinesTS)
    addFlags(Compile, {"-fcoroutines-ts"});
  return Compile;
}

using PlainScan = llvm::function_ref<std::unique_ptr<FrontendAction>(
    const ReleaseMacros &Pretend, Releases &PlainFor)>;

/// Runs \p Scan for each view of \p Wanted, until one may have a construct.
static ScanResult scanWhilePlain(const Command &Compile,
                                 const AnalysisRequest &Request,
                                 const Build &TheBuild,
                                 const LangOptions &Language,
                                 const Releases &Wanted, PlainScan Scan) {
  ScanResult Result;
  Releases &Plain = Result.Tokens.SeenBy;
  while (!(Wanted - Plain).empty()) {
    ReleaseMacros Pretend(newestAmong(Wanted - Plain).Number, Language);
    Releases More;
    Report Outcome = withFrontEnd(
        inRelease(Compile, &Pretend), Request, TheBuild, [&](FrontEnd &Other) {
          Other.run(Scan(Pretend, More));
          return Other.Error.IsRefusal ? Report() : problemsOf(Other);
        });
    if (More.empty() || !Outcome.Problems.empty())
      break;
    Plain = Plain | More;
    llvm::append_range(Result.Outcome.Inputs, Outcome.Inputs);
  }
  return Result;
}

ScanResult scanDirectives(const Command &Compile,
                          const AnalysisRequest &Request, const Build &TheBuild,
                          const LangOptions &Language, const Releases &Wanted) {
  return scanWhilePlain(Compile, Request, TheBuild, Language, Wanted,
                        lookForConstructUnexpanded);
}

/// If no release that ships has a construct, the files that were read to learn
/// it, beyond those of \p Host.
static std::optional<std::vector<Input>>
provePlain(FrontEnd &Host, const Command &Compile,
           const AnalysisRequest &Request, const Build &TheBuild) {
  Releases PlainFor;
  if (isPruningEnabled())
    Host.run(lookForConstruct(nullptr, PlainFor));
  if (PlainFor.empty() || !Host.Error.Text.empty())
    return std::nullopt;
  Releases Pending = Request.Settings.Shipped - PlainFor;
  ScanResult Quick =
      scanDirectives(Compile, Request, TheBuild, Host.language(), Pending);
  Pending = Pending - Quick.Tokens.SeenBy;
  ScanResult Full =
      scanWhilePlain(Compile, Request, TheBuild, Host.language(), Pending,
                     [](const ReleaseMacros &Pretend, Releases &More) {
                       return lookForConstruct(&Pretend, More);
                     });
  if (!(Pending - Full.Tokens.SeenBy).empty())
    return std::nullopt;
  llvm::append_range(Full.Outcome.Inputs, Quick.Outcome.Inputs);
  return std::move(Full.Outcome.Inputs);
}

Report parse(const Command &Compile, const AnalysisRequest &Request,
             const Build &TheBuild,
             llvm::function_ref<Report(const ParsedUnit &)> Analyse,
             ParseOptions Options) {
  auto Use = [&](FrontEnd &Host, ParseHooks &Hooks) {
    // The link can inline a construct into a file that has none.
    std::optional<std::vector<Input>> Read;
    if (Options.IfPlain && !Request.Link.needsPlainFile())
      Read = provePlain(Host, Compile, Request, TheBuild);
    if (Read) {
      Report Result =
          Options.IfPlain(Host.codeGeneration().OptimizationLevel > 0);
      llvm::append_range(Result.Inputs, *Read);
      return Result;
    }
    // The analysis of a rejected file reports the rejection itself.
    std::optional<Report> Analysed;
    auto Handle = [&](CompilerInstance &Compiler, ParseRecord &Record) {
      Analysed = Analyse({Compiler, Record, Host.ProfileProblem,
                          [&] { return Host.Arguments; },
                          rejectionOf(Host, Compiler.getASTContext())});
    };
    Host.run(
        std::make_unique<ParseAction>(Host, Options.Pretend, Hooks, Handle));
    if (!Analysed)
      Analysed.emplace().Problems = {Host.Error.describe()};
    return std::move(*Analysed);
  };
  // Other releases' views are not worth a shortcut's memory.
  Shortcuts None;
  Shortcuts &Route =
      Options.Pretend || !isPruningEnabled() ? None : shortcutsOf(Request);
  return Route.parse(Compile, TheBuild, [&](ParseHooks &Hooks) {
    return withFrontEnd(inRelease(Compile, Options.Pretend), Request, TheBuild,
                        [&](FrontEnd &Host) { return Use(Host, Hooks); });
  });
}

Report preprocess(const Command &Compile, const AnalysisRequest &Request,
                  const Build &TheBuild) {
  return withFrontEnd(Compile, Request, TheBuild, [](FrontEnd &Host) {
    Host.run(std::make_unique<PreprocessOnlyAction>());
    return problemsOf(Host);
  });
}

ScanResult scan(const Command &Compile, const AnalysisRequest &Request,
                const Build &TheBuild, const ReleaseMacros *Pretend,
                const ScanParts &Parts) {
  ScanResult Result;
  Result.Outcome = withFrontEnd(
      inRelease(Compile, Pretend), Request, TheBuild, [&](FrontEnd &Host) {
        Host.run(summariseTokens(Pretend, Parts, Result.Tokens));
        Result.IsRefused = Host.Error.IsRefusal;
        return problemsOf(Host);
      });
  return Result;
}

} // namespace thinice
