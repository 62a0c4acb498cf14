#include "Engine/Analysis.h"
#include "Engine/BuildAnalysis.h"
#include "Engine/Parse.h"
#include "Engine/ReleaseViews.h"
#include "Frontend/HostCommand.h"
#include "Frontend/LevelTests.h"
#include "Support/DriverCompat.h"
#include "Support/Wire.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace thinice {

Report reportFrom(llvm::Expected<ChildResult> Ended) {
  if (Ended && Ended->succeeded())
    if (std::optional<Report> Result = wire::decode<Report>(Ended->Output)) {
      Result->CpuMilliseconds =
          std::chrono::ceil<std::chrono::milliseconds>(Ended->CpuTime).count();
      return std::move(*Result);
    }
  Report Failed;
  Failed.Problems = {Ended ? "the analysis " + Ended->describeEnd()
                           : toString(Ended.takeError())};
  return Failed;
}

Report reportFromChild(const AnalysisRequest &Request,
                       llvm::function_ref<Report()> Analyse) {
  return reportFrom(
      Child::run([&](raw_ostream &Out) { wire::write(Out, Analyse()); },
                 ParseLimit + Request.Settings.Timeout));
}

static Report inBuild(const Build &TheBuild, Report Result) {
  for (std::string &Problem : Result.Problems)
    Problem.insert(0, "in build '" + TheBuild.Name + "': ");
  return Result;
}

static Report analyseWithOwnParse(CommandSource FindCommand,
                                  const Build &TheBuild,
                                  const AnalysisRequest &Request) {
  if (Request.Link.skips(TheBuild.Name))
    return {};
  auto Analyse = [&](const ParsedUnit &Unit) {
    Program Code(Unit.Compiler.getASTContext(), Unit.Record.declarations());
    return analyseViews(Unit, Code, TheBuild, Request, FindCommand);
  };
  auto Nothing = [](bool) { return Report(); };
  Report Result;
  if (llvm::Expected<Command> Given = FindCommand())
    Result = reportFromChild(Request, [&] {
      return parse(*Given, Request, TheBuild, Analyse, {nullptr, Nothing});
    });
  else
    Result.Problems = {toString(Given.takeError())};
  return inBuild(TheBuild, std::move(Result));
}

/// Whether clang-tidy's driver has ignored a flag that the user's obeys.
static bool lacksFlag(const ParsedUnit &Unit) {
  if (!*FlagsOfLaterClangCL || !Unit.Compiler.getLangOpts().MSVCCompat)
    return false;
  std::vector<std::string> Arguments = Unit.Arguments();
  return passOnLaterFlags(Arguments);
}

/// Whether \p Unit is what the compiler parses for the CPU. clang-tidy defines
/// a macro that no build does, and takes any job of an offloading command.
static bool isFaithful(const ParsedUnit &Unit) {
  Preprocessor &Macros = Unit.Compiler.getPreprocessor();
  const MacroInfo *Analyzer =
      Macros.getMacroInfo(Macros.getIdentifierInfo("__clang_analyzer__"));
  const LangOptions &Language = Unit.Compiler.getLangOpts();
  return !(Analyzer && Analyzer->isUsed()) && !Language.CUDAIsDevice &&
         !Language.OpenMPIsTargetDevice && !lacksFlag(Unit) &&
         (Language.OMPTargetTriples.empty() ||
          !Unit.Compiler.getCodeGenOpts().DisableLLVMPasses);
}

/// Whether \p TheBuild gives the project's code the tokens that \p Given has.
static bool keepsTokens(const ParsedUnit &Given, Build TheBuild) {
  if (TheBuild.IsImplied && TheBuild.Target.empty() &&
      !Given.Record.macros().OfLevel->matterForRelease()) {
    TheBuild.IsImplied = false;
    llvm::erase(TheBuild.Flags, "-DNDEBUG");
  }
  return onlyChangesCodeGeneration(TheBuild);
}

/// Whether \p Given, though not the parse of \p TheBuild, is close enough to
/// show that it has no candidate.
static bool rulesOut(const ParsedUnit &Given, const Program &Code,
                     const Build &TheBuild, const AnalysisRequest &Request) {
  return isPruningEnabled() && Given.Rejection.empty() &&
         keepsTokens(Given, TheBuild) && isFaithful(Given) &&
         !Given.Record.macros().matter(Request.Settings.Shipped) &&
         !mayHaveCandidate(Given, Code, TheBuild, Request);
}

Report analyse(const ParsedUnit &Parsed,
               llvm::function_ref<llvm::Expected<Command>()> FindCommand,
               const AnalysisRequest &Request) {
  ParsedUnit Given = Parsed;
  std::optional<Command> Known;
  if (!Given.Arguments)
    Given.Arguments = [&] {
      if (!Known)
        Known = expectedToOptional(FindCommand()).value_or(Command());
      return Known->CommandLine;
    };
  Program Code(Given.Compiler.getASTContext(), Given.Record.declarations());
  // Releases that see other code may well compile it.
  if (!Given.Rejection.empty() &&
      Request.Settings.Shipped.overlaps(
          Given.Record.macros().OfRelease->sameAnswers()))
    return analyseBuild(Given, Code, {"as-given", {}, {}}, Request);
  Report Result;
  for (const Build &TheBuild :
       buildsOf(Request.Settings,
                Given.Compiler.getCodeGenOpts().OptimizationLevel > 0))
    if (Result.TimedOut)
      break;
    else if (TheBuild.isAsGiven() && isFaithful(Given))
      Result.append(analyseViews(Given, Code, TheBuild, Request, FindCommand));
    else if (!rulesOut(Given, Code, TheBuild, Request))
      Result.append(analyseWithOwnParse(FindCommand, TheBuild, Request));
  consolidate(Result.Findings);
  return Result;
}

Report analyse(const Command &Given, const AnalysisRequest &Request) {
  auto FindCommand = [&]() -> llvm::Expected<Command> { return Given; };
  std::vector<Build> Builds = buildsOf(Request.Settings, /*IsOptimised=*/true);
  auto AnalyseEach = [&] {
    Report Result;
    for (const Build &TheBuild : Builds)
      if (!Result.TimedOut)
        Result.append(analyseWithOwnParse(FindCommand, TheBuild, Request));
    consolidate(Result.Findings);
    return Result;
  };
  if (llvm::none_of(Builds, std::mem_fn(&Build::isAsGiven)))
    return AnalyseEach();

  auto AnalyseAll = [&](const ParsedUnit &Unit) {
    return analyse(Unit, FindCommand, Request);
  };
  auto AnalyseOtherSources = [&](bool IsOptimised) {
    Builds = buildsOf(Request.Settings, IsOptimised);
    llvm::erase_if(Builds, onlyChangesCodeGeneration);
    return AnalyseEach();
  };
  return parse(Given, Request, Build(), AnalyseAll,
               {nullptr, AnalyseOtherSources});
}

Report findInputs(const Command &Given, const AnalysisRequest &Request) {
  Report Result;
  for (const Build &TheBuild : buildsOf(Request.Settings, /*IsOptimised=*/true))
    Result.append(inBuild(TheBuild, reportFromChild(Request, [&] {
                            return preprocess(Given, Request, TheBuild);
                          })));
  return Result;
}

} // namespace thinice
