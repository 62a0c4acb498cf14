#include "Engine/BuildAnalysis.h"
#include "Command/Flags.h"
#include "Engine/AtLink.h"
#include "Engine/Shortcuts.h"
#include "Judge/Judge.h"
#include "Judge/Publish.h"
#include "Link/LinkFlags.h"
#include "Probe/LinkProbe.h"
#include "Probe/Probe.h"
#include "Support/ClangCompat.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Demangle/Demangle.h"

using namespace clang;

namespace thinice {

bool isPruningEnabled() { return !getenv("THINICE_NO_PRUNING"); }

/// \p Added are flags that the parse of \p Unit did not have.
static BuildTraits traitsOf(const ParsedUnit &Unit,
                            ArrayRef<std::string> Added = {}) {
  auto Flags = [&Unit, Added] {
    std::vector<std::string> Arguments = Unit.Arguments();
    // Without the driver's, the front end's own are the next best.
    std::vector<Flag> All =
        Arguments.empty()
            ? parseFlags(Unit.Compiler.getCodeGenOpts().CommandLineArgs,
                         Syntax::FrontEnd)
            : flagsOf(Arguments);
    llvm::append_range(All, parseMixedFlags(Added));
    return effectiveFlags(std::move(All));
  };
  CompilerInstance &Compiler = Unit.Compiler;
  const CodeGenOptions &Options = Compiler.getCodeGenOpts();
  return {Compiler.getTarget().getTriple(),
          Compiler.getLangOpts(),
          Options,
          Compiler.getFrontendOpts().LLVMArgs,
          Flags,
          compat::exceptionModel(Compiler) == llvm::ExceptionHandling::Wasm,
          Options.OptimizationLevel,
          !Options.ProfileInstrumentUsePath.empty() ||
              !Options.SampleProfileFile.empty() ||
              !Unit.ProfileProblem.empty()};
}

/// Those of buildForms() that the build meets.
static std::vector<std::string> formsOf(const BuildTraits &Traits) {
  std::vector<std::string> Forms{"O" +
                                 std::to_string(Traits.OptimisationLevel)};
  const llvm::Triple &Target = Traits.Target;
  for (auto [Key, Holds] :
       {std::pair("x86", Target.getArch() == llvm::Triple::x86),
        {"x86-64", Target.getArch() == llvm::Triple::x86_64},
        {"aarch64", Target.isAArch64()},
        {"wasm", Target.isWasm()},
        {"msvc", Target.isWindowsMSVCEnvironment()},
        {"asan", Traits.Language.Sanitize.has(SanitizerKind::Address)},
        {"front-end-profile", Traits.CodeGen.hasProfileClangUse()}})
    if (Holds)
      Forms.emplace_back(Key);
  return Forms;
}

static std::string labelOf(const Build &TheBuild, const ParsedUnit &Unit) {
  const CodeGenOptions &Options = Unit.Compiler.getCodeGenOpts();
  std::string Level = Options.OptimizeSize
                          ? std::string(1, "sz"[Options.OptimizeSize - 1])
                          : std::to_string(Options.OptimizationLevel);
  return "'" + TheBuild.Name + "' (-O" + Level + ")";
}

/// Even a disabled check's candidates can explain why the host fails.
static std::deque<Candidate> propose(const Program &Code,
                                     const BuildTraits &Traits,
                                     bool IsRejected = false) {
  std::deque<Candidate> Candidates;
  for (const SourceCheck &Check : allSourceChecks())
    if (Proposals Out{Code, Traits, *Check.Defect, Candidates};
        !IsRejected || Check.Defect->failsIn(InParser))
      Check.Propose(Out);
  llvm::erase_if(Candidates, [&](const Candidate &Proposed) {
    return Proposed.IsRejected != IsRejected;
  });
  return Candidates;
}

std::deque<Candidate> constructsOf(const ParsedUnit &Unit,
                                   const Program &Code) {
  std::deque<Candidate> All = propose(Code, traitsOf(Unit));
  llvm::erase_if(All, [](const Candidate &Proposed) {
    return !Proposed.Defect->isCatchAll();
  });
  return All;
}

static std::vector<const Candidate *>
wantedAmong(const std::deque<Candidate> &Candidates, const Relevance &Scope) {
  llvm::DenseMap<const Entry *, bool> IsWanted;
  std::vector<const Candidate *> Wanted;
  for (const Candidate &Proposed : Candidates) {
    auto [Known, IsNew] = IsWanted.try_emplace(Proposed.Defect);
    if (IsNew)
      Known->second = Scope.mayBeWanted(*Proposed.Defect);
    if (Known->second)
      Wanted.push_back(&Proposed);
  }
  return Wanted;
}

static void nameBuild(Report &Result, const Build &TheBuild,
                      const ParsedUnit &Unit) {
  for (Finding &Found : Result.Findings) {
    Found.BuildNames = {TheBuild.Name};
    Found.BuildLabels = {labelOf(TheBuild, Unit)};
  }
}

/// The finding that explains why the host rejects the file, or else the error.
static Report explainRejection(const ParsedUnit &Unit, const Program &Code,
                               const AnalysisRequest &Request) {
  BuildTraits Traits = traitsOf(Unit);
  Published Shown =
      publish(judge(Code, propose(Code, Traits, /*IsRejected=*/true), {},
                    Relevance(Request, formsOf(Traits)), Releases::host()),
              Request);
  Report Result;
  if (!Shown.Warns) {
    Result.Problems = {Unit.Rejection};
    return Result;
  }
  Result.Findings = std::move(Shown.Findings);
  for (Finding &Found : Result.Findings)
    Found.Trail.push_back(
        {Found.At, "nothing else in the file was analysed: " + Unit.Rejection});
  return Result;
}

/// The source checks must have seen every function that there is code for.
static void auditProgram(const Program &Code, const Evidence &Gathered,
                         Report &Result) {
  for (const EmittedFunction &Function : Gathered.Emitted) {
    const auto *Declared = dyn_cast_or_null<FunctionDecl>(
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the probe is a fork.
        reinterpret_cast<const Decl *>(Function.Declaration));
    if (Declared && Declared->getBody() && !Code.find(Function.Declaration))
      Result.Problems.push_back("the source checks did not see '" +
                                llvm::demangle(Function.Symbol) + "'");
  }
}

static LinkUnit unitOf(const ProbeRequest &Probe, Evidence &Gathered,
                       const Build &TheBuild) {
  LinkUnit Unit = std::move(Gathered.Unit);
  Unit.Build = TheBuild.Name;
  llvm::append_range(Unit.Matches,
                     llvm::map_range(Gathered.Matches, fingerprintOf));
  Definitions Emitted = emittedDefinitions(Probe.Code, Gathered.Emitted);
  for (const Candidate *Proposed : Probe.Wanted)
    if (Emitted.contains(Proposed->In) &&
        !llvm::is_contained(Unit.Ids, Proposed->Defect->Id))
      Unit.Ids.push_back(Proposed->Defect->Id);
  return Unit;
}

static Report probeAndJudge(const ProbeRequest &Probe, const Relevance &Scope,
                            const Build &TheBuild) {
  using Step = LinkRequest::Step;
  const AnalysisRequest &Request = Scope.request();
  const LinkRequest &Link = Probe.Link;
  Report Result;
  Evidence Gathered = probe(Probe);
  Result.FunctionsProbed = Gathered.Emitted.size();
  Result.IsTransient = !Gathered.Obstacle.empty();
  Result.TimedOut = Gathered.TimedOut;
  if (!Gathered.ProfileProblem.empty())
    Result.Notices.push_back(Gathered.ProfileProblem);
  std::string Obstacle = Gathered.Obstacle;
  if (!Request.Settings.Confirm)
    Gathered.Obstacle = "confirmation is off";
  if (Gathered.ProfileProblem.empty())
    Gathered.ProfileProblem = Probe.Unit.ProfileProblem;
  if (!Probe.Prune)
    auditProgram(Probe.Code, Gathered, Result);
  if (!Gathered.Unit.Bitcode.empty())
    Result.Units = {unitOf(Probe, Gathered, TheBuild)};
  if (Link.Does > Step::Alongside && Result.IsTransient)
    Result.Problems = {"the link could not be checked: " + Obstacle};
  if (!Link.makesFindings() || !Result.Problems.empty())
    return Result;

  std::vector<Verdict> Verdicts =
      Link.Does == Step::Judge ? judgeLink(Probe, Gathered, Scope)
                               : judge(Probe.Code, Probe.Candidates, Gathered,
                                       Scope, Releases::host());
  if (Result.IsTransient)
    Result.Problems = {Obstacle};
  Result.Findings = publish(std::move(Verdicts), Request).Findings;
  nameBuild(Result, TheBuild, Probe.Unit);
  return Result;
}

Report analyseBuild(const ParsedUnit &Unit, const Program &Code,
                    const Build &TheBuild, const AnalysisRequest &Request) {
  Report Result;
  if (!Unit.Rejection.empty()) {
    Result = explainRejection(Unit, Code, Request);
    nameBuild(Result, TheBuild, Unit);
    return Result;
  }
  BuildTraits Traits = traitsOf(Unit);
  using Step = LinkRequest::Step;
  LinkRequest Link = Request.Link;
  bool HasBitcode = Traits.CodeGen.PrepareForLTO && Traits.isOptimised();
  if ((!HasBitcode && Link.Does != Step::Units) || !Request.Settings.Confirm) {
    if (Link.Does > Step::Alongside)
      return Result;
    Link = {};
  }
  if (HasBitcode)
    Link.Options =
        linksOfBuild(Request.Link.Options, TheBuild.Flags, Unit.Arguments());
  for (const LinkOptions &Options : Link.Options) {
    Traits.LinkLevels.push_back(levelOf(Options, Traits.Target));
    Traits.HasForcedRegularLTO |= Options.ForcesRegularLTO;
  }
  std::deque<Candidate> Candidates = propose(Code, Traits);
  Relevance Scope(Request, formsOf(Traits));
  const Config &Settings = Request.Settings;
  ProbeRequest Probe{Unit,
                     Code,
                     Candidates,
                     wantedAmong(Candidates, Scope),
                     Settings.Timeout,
                     isPruningEnabled(),
                     !Settings.Confirm,
                     Link};
  // On these targets any destructor makes a handler.
  bool HasCleanups = Traits.Language.CXXExceptions &&
                     (Traits.Target.isOSWindows() || Traits.HasWasmExceptions);
  if (!Probe.Wanted.empty() || HasCleanups)
    Result.BuildsWithConstruct = {TheBuild.Name};
  if (Probe.Wanted.empty() && Probe.Prune && Link.Does == Step::None)
    return Result;
  Result.append(shortcutsOf(Request).probe(Code, [&](const Definitions *Only) {
    Probe.Only = Only;
    return probeAndJudge(Probe, Scope, TheBuild);
  }));
  return Result;
}

bool mayHaveCandidate(const ParsedUnit &Given, const Program &Code,
                      const Build &TheBuild, const AnalysisRequest &Request) {
  if (Request.Link.Does != LinkRequest::Step::None)
    return true;
  BuildTraits Traits = traitsOf(Given, TheBuild.Flags);
  Traits.HasProfile |= llvm::any_of(
      TheBuild.Flags, [](StringRef Flag) { return Flag.contains("profile"); });
  for (unsigned Level : {0, 1, 2, 3}) {
    Traits.OptimisationLevel = Level;
    if ((!TheBuild.IsImplied || Level >= 2) &&
        !wantedAmong(propose(Code, Traits), Relevance(Request, formsOf(Traits)))
             .empty())
      return true;
  }
  return false;
}

} // namespace thinice
