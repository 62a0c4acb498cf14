#include "Engine/Analysis.h"
#include "Engine/Judge.h"
#include "Engine/Parse.h"
#include "Probe/Probe.h"
#include "Support/Child.h"
#include "Support/Wire.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace thinice {

bool isPruningEnabled() { return !getenv("THINICE_NO_PRUNING"); }

std::vector<Build> buildsOf(const Config &Settings, bool IsOptimised) {
  if (!Settings.Builds.empty())
    return Settings.Builds;
  std::vector<Build> Builds{{"as-given", {}, {}}};
  if (!IsOptimised)
    Builds.push_back(defaultReleaseBuild());
  return Builds;
}

static BuildTraits traitsOf(const ParsedUnit &Unit) {
  const CodeGenOptions &Options = Unit.Compiler.getCodeGenOpts();
  BuildTraits Traits;
  Traits.Target = Unit.Compiler.getTarget().getTriple();
  Traits.OptimisationLevel = Options.OptimizationLevel;
  Traits.HasProfile = !Options.ProfileInstrumentUsePath.empty() ||
                      !Options.SampleProfileFile.empty() ||
                      !Unit.ProfileProblem.empty();
  Traits.HasCoverageInstrumentation = Options.hasSanitizeCoverage();
  Traits.HasAsyncExceptions = Unit.Compiler.getLangOpts().EHAsynch;
  return Traits;
}

static std::vector<std::string> circumstancesOf(const ParsedUnit &Unit) {
  const CodeGenOptions &Options = Unit.Compiler.getCodeGenOpts();
  std::vector<std::string> Tags{"O" +
                                std::to_string(Options.OptimizationLevel)};
  if (Unit.Compiler.getTarget().getTriple().isWasm())
    Tags.emplace_back("wasm");
  if (Options.hasProfileClangUse())
    Tags.emplace_back("front-end-profile");
  return Tags;
}

static std::string labelOf(const Build &Variant, const ParsedUnit &Unit) {
  const CodeGenOptions &Options = Unit.Compiler.getCodeGenOpts();
  std::string Level = Options.OptimizeSize
                          ? std::string(1, "sz"[Options.OptimizeSize - 1])
                          : std::to_string(Options.OptimizationLevel);
  return "'" + Variant.Name + "' (-O" + Level + ")";
}

static std::vector<Candidate> propose(const Program &Code, BuildTraits Traits,
                                      const Request &Asked) {
  Proposals Out{Code, std::move(Traits)};
  // Even a disabled check's candidates can explain why the host crashed.
  for (const SourceCheck &Check : Asked.Checks)
    Check.Propose(Out);
  return std::move(Out.Candidates);
}

static llvm::StringSet<> wantedIds(ArrayRef<Candidate> Candidates,
                                   const Relevance &Scope) {
  llvm::StringSet<> Seen, Wanted;
  for (const Candidate &Proposed : Candidates)
    for (StringRef Id : Proposed.Ids)
      if (Seen.insert(Id).second && Scope.mayBeWanted(Id))
        Wanted.insert(Id);
  return Wanted;
}

/// Analyses the one build that \p Unit is the parse of.
static Report analyseBuild(const ParsedUnit &Unit, const Program &Code,
                           const Build &Variant, const Request &Asked) {
  std::vector<Candidate> Candidates = propose(Code, traitsOf(Unit), Asked);
  Relevance Scope(Asked, circumstancesOf(Unit));
  ProbeRequest Probe{Unit, Code, wantedIds(Candidates, Scope)};
  if (Probe.Wanted.empty())
    return {};
  Probe.Timeout = Asked.Settings.Timeout;
  Probe.Prune = isPruningEnabled();
  for (const Candidate &Proposed : Candidates)
    if (!hasPredicate(Proposed.Ids.front()))
      Probe.VerifyFirst.insert(Program::identify(Proposed.In->Declaration));

  Evidence Gathered;
  if (Asked.Settings.Confirm)
    Gathered = probe(Probe);
  else
    Gathered.Obstacle = "confirmation is off";
  if (Gathered.ProfileProblem.empty())
    Gathered.ProfileProblem = Unit.ProfileProblem;

  Report Result;
  Result.Findings = judge(Code, Candidates, Gathered, Scope);
  Result.IsTransient = Asked.Settings.Confirm && !Gathered.Obstacle.empty();
  for (Finding &Found : Result.Findings) {
    Found.BuildNames = {Variant.Name};
    Found.BuildLabels = {labelOf(Variant, Unit)};
    // A probe that failed must not pass for a clean run, whatever it sought.
    if (Result.IsTransient && !Found.isConfirmed())
      Found.Level = Severity::Warning;
  }
  return Result;
}

Report reportFrom(llvm::Expected<ChildResult> Ended) {
  if (Ended && Ended->succeeded())
    if (std::optional<Report> Result = wire::decode<Report>(Ended->Output))
      return std::move(*Result);
  Report Failed;
  Failed.Problems = {Ended ? "the analysis " + Ended->describeEnd()
                           : toString(Ended.takeError())};
  return Failed;
}

static Report analyseWithOwnParse(const Command &Given, const Build &Variant,
                                  const Request &Asked) {
  auto Analyse = [&](const ParsedUnit &Unit) {
    Program Code(Unit.Compiler.getASTContext(), Unit.Record.declarations());
    return analyseBuild(Unit, Code, Variant, Asked);
  };
  Report Result = reportFrom(Child::run(
      [&](raw_ostream &Out) {
        wire::write(Out, parse(Given, Asked, Variant, Analyse));
      },
      Clock::now() + ParseLimit + Asked.Settings.Timeout));
  for (std::string &Problem : Result.Problems)
    Problem.insert(0, "in build '" + Variant.Name + "': ");
  return Result;
}

/// Whether \p Text has \p Keyword, followed by \p Next after any spaces.
static bool hasKeyword(StringRef Text, StringRef Keyword, StringRef Next = "") {
  for (size_t At = Text.find(Keyword, 1); At != StringRef::npos;
       At = Text.find(Keyword, At + 1))
    if (!isAsciiIdentifierContinue(Text[At - 1]) &&
        Text.substr(At + Keyword.size()).ltrim(' ').starts_with(Next))
      return true;
  return false;
}

// With llvm::Regex, this search costs 3% of a parse of the standard library.
static bool hasConstruct(StringRef Text) {
  return hasKeyword(Text, "goto", "(") || hasKeyword(Text, "try", "{") ||
         hasKeyword(Text, "__try", "{") || hasKeyword(Text, "co_await") ||
         hasKeyword(Text, "co_yield") || hasKeyword(Text, "co_return");
}

/// Whether the optimisation level could decide if the unit has a candidate. The
/// C library tests it, so a system header counts only with such constructs.
static bool testsOptimisationLevel(const SourceManager &Sources) {
  for (unsigned Index = 0; Index < Sources.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isFile() || !Entry.getFile().getContentCache().OrigEntry)
      continue;
    StringRef Text =
        Entry.getFile().getContentCache().getBufferDataIfLoaded().value_or("");
    if (Text.contains("__OPTIMIZE") &&
        (!isSystem(Entry.getFile().getFileCharacteristic()) ||
         hasConstruct(Text)))
      return true;
  }
  return false;
}

/// clang-tidy defines this macro and no real build does.
static bool dependsOnAnalyzerMacro(const ParsedUnit &Unit) {
  Preprocessor &Macros = Unit.Compiler.getPreprocessor();
  const MacroInfo *Macro =
      Macros.getMacroInfo(Macros.getIdentifierInfo("__clang_analyzer__"));
  return Macro && Macro->isUsed();
}

/// Whether \p Given, though not the parse of \p Variant, is close enough to
/// show that it has no candidate.
static bool rulesOut(const ParsedUnit &Given, const Program &Code,
                     const Build &Variant, const Request &Asked) {
  const SourceManager &Sources = Given.Compiler.getSourceManager();
  if (!isPruningEnabled() || !onlyChangesCodeGeneration(Variant) ||
      dependsOnAnalyzerMacro(Given) || testsOptimisationLevel(Sources))
    return false;
  BuildTraits Traits = traitsOf(Given);
  Traits.OptimisationLevel = 3;
  Traits.HasProfile |= llvm::any_of(
      Variant.Flags, [](StringRef Flag) { return Flag.contains("profile"); });
  return wantedIds(propose(Code, Traits, Asked), Relevance(Asked, {})).empty();
}

Report analyse(const ParsedUnit &Given,
               llvm::function_ref<llvm::Expected<Command>()> FindCommand,
               const Request &Asked) {
  Program Code(Given.Compiler.getASTContext(), Given.Record.declarations());
  Report Result;
  std::optional<Command> Compile;
  for (const Build &Variant :
       buildsOf(Asked.Settings, traitsOf(Given).isOptimised())) {
    if (Variant.isAsGiven() && !dependsOnAnalyzerMacro(Given)) {
      Result.append(analyseBuild(Given, Code, Variant, Asked));
      continue;
    }
    if (rulesOut(Given, Code, Variant, Asked))
      continue;
    if (!Compile)
      if (llvm::Error Failure = FindCommand().moveInto(Compile)) {
        Result.Problems.push_back("in build '" + Variant.Name +
                                  "': " + toString(std::move(Failure)));
        continue;
      }
    Result.append(analyseWithOwnParse(*Compile, Variant, Asked));
  }
  consolidate(Result.Findings);
  return Result;
}

Report analyse(const Command &Given, const Request &Asked) {
  std::vector<Build> Builds = buildsOf(Asked.Settings, /*IsOptimised=*/true);
  if (!Asked.OnlyPreprocess &&
      llvm::any_of(Builds, std::mem_fn(&Build::isAsGiven)))
    return parse(Given, Asked, Build(), [&](const ParsedUnit &Unit) {
      return analyse(Unit, [&] { return Given; }, Asked);
    });
  Report Result;
  for (const Build &Variant : Builds)
    Result.append(analyseWithOwnParse(Given, Variant, Asked));
  consolidate(Result.Findings);
  return Result;
}

} // namespace thinice
