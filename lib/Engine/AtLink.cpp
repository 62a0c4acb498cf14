#include "Engine/AtLink.h"
#include "Catalogue/Catalogue.h"
#include "Engine/BuildAnalysis.h"
#include "Frontend/FrontEnd.h"
#include "Frontend/ReleaseTests.h"
#include "Judge/Judge.h"
#include "Probe/LinkProbe.h"
#include "Probe/Probe.h"
#include "Support/Wire.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace llvm;

namespace thinice {

namespace {

/// Borrows the compiler that a command sets up, and parses nothing.
class BorrowAction : public clang::PreprocessorFrontendAction {
public:
  using Borrower = function_ref<void(clang::CompilerInstance &)>;

  explicit BorrowAction(Borrower Use) : Use(Use) {}

private:
  void ExecuteAction() override { Use(getCompilerInstance()); }

  Borrower Use;
};

} // namespace

Report analyseLink(const Command &Compile, const AnalysisRequest &Request,
                   const Build &TheBuild, const LinkProbeRequest &Asked) {
  return withFrontEnd(Compile, Request, TheBuild, [&](FrontEnd &Host) {
    Evidence Gathered;
    auto Probe = [&](clang::CompilerInstance &Compiler) {
      Gathered = probeLink(Compiler, Asked, Request.Settings.Timeout,
                           isPruningEnabled());
    };
    Host.run(std::make_unique<BorrowAction>(Probe));
    Report Result;
    if (Gathered.DoneBefore == Phase::Done)
      Result.Answer = wire::encode(Gathered);
    else
      Result.Problems = {Gathered.Obstacle.empty() ? Host.Error.describe()
                                                   : Gathered.Obstacle};
    return Result;
  });
}

/// Keeps the verdicts that a link can change, each for those of the \p Linked
/// releases that inline across files by its stage.
static void keepWhatTheLinkDecides(std::vector<Verdict> &Verdicts, bool Thin,
                                   const Releases &Linked) {
  StringSet<> Reported;
  erase_if(Verdicts, [&](Verdict &Made) {
    Finding &Found = Made.Result;
    if (Found.Id.empty())
      return false;
    const Entry &Defect = Catalogue::get()[Found.Id];
    if (all_of(Defect.Stages,
               [](const Stage &At) { return At.phase() == Phase::FrontEnd; })) {
      Reported.insert(Made.Explains);
      return true;
    }
    if (all_of(Defect.Stages, [](const Stage &At) {
          return StringRef(At.Pass).starts_with("Coro") ||
                 At.phase() == Phase::FrontEnd;
        }))
      Found.Affected = Thin
                           ? Found.Affected & Releases::from(FirstToSplitAtLink)
                           : Releases();
    Found.Affected = Found.Affected & Linked;
    return Found.Affected.empty();
  });
  // The file's own warning says that such a failure hides other defects.
  erase_if(Verdicts, [&](const Verdict &Made) {
    return !Made.HiddenBy.empty() && Reported.contains(Made.HiddenBy);
  });
}

/// Takes out what comes of inlining one of \p Callees.
static void forgetInlined(Evidence &Gathered, ArrayRef<std::string> Callees) {
  StringSet<> Callers;
  erase_if(Gathered.Matches, [&](const Match &Found) {
    bool IsInlined = any_of(
        concat<const Frame>(Found.Where, Found.Related),
        [&](const Frame &In) { return is_contained(Callees, In.Symbol); });
    if (IsInlined)
      Callers.insert(Found.Function);
    return IsInlined;
  });
  erase_if(Gathered.Failures, [&](const HostFailure &Failure) {
    return Callers.contains(Failure.Function);
  });
}

std::vector<Verdict> judgeLink(const ProbeRequest &Probe,
                               const Evidence &BeforeLink,
                               const Relevance &Scope) {
  const clang::CodeGenOptions &Options = Probe.Unit.Compiler.getCodeGenOpts();
  Releases ThisView = Probe.Unit.Record.macros().OfRelease->sameAnswers();
  std::vector<Verdict> All;
  auto Judge = [&](const Evidence &Gathered, const Releases &For) {
    std::vector<Verdict> Verdicts =
        judge(Probe.Code, Probe.Candidates, Gathered, Scope, Releases::host());
    keepWhatTheLinkDecides(Verdicts, Options.PrepareForThinLTO, For);
    // A failure that names no defect names no releases either, so it would not
    // be told from one of another view.
    for (Verdict &Made : Verdicts)
      if (For.overlaps(ThisView) || !Made.Result.Id.empty())
        All.push_back(std::move(Made));
  };
  for (const LinkOutcome &Outcome : Probe.Link.Outcomes) {
    Evidence Gathered = BeforeLink;
    Gathered.absorb(Outcome.Evidence);
    Releases Importing = Outcome.For;
    if (Options.SanitizeTrap.has(clang::SanitizerKind::CFIVCall))
      Importing = Importing & Releases::from(FirstToImportCheckedCall);
    Judge(Gathered, Importing);
    if (Importing == Outcome.For)
      continue;
    forgetInlined(Gathered, Outcome.Devirtualised);
    Judge(Gathered, Outcome.For - Importing);
  }
  // One finding may have come from the links of several groups of releases.
  const Releases &Shipped = Scope.request().Settings.Shipped;
  for (Verdict &Made : All) {
    Finding &Found = Made.Result;
    for (const Verdict &Other : All)
      if (Other.Result.Id == Found.Id && Other.Result.Level == Found.Level &&
          Other.Result.At.position() == Found.At.position())
        Found.Affected = Found.Affected | Other.Result.Affected;
    Found.ShipsNewer = Shipped.overlaps(Found.Affected.later());
  }
  erase_if(All, [&](const Verdict &Made) {
    return !Made.Result.Id.empty() && !Made.Result.Affected.overlaps(Shipped);
  });
  return All;
}

} // namespace thinice
