#include "Compilers/RealCheck.h"
#include "Compilers/Judgement.h"
#include "Compilers/Unexplained.h"
#include "Config/Vendors.h"
#include "Frontend/Builds.h"

using namespace llvm;

namespace thinice {

using End = Trial::End;

Expected<bool> RealCheck::prepare(Job &Work) {
  Config &Settings = Work.Request.Settings;
  // The source of a crash script is preprocessed for one release.
  if (Work.isReplay() && Names.empty())
    return false;
  CompilerChoice::Compilers &Compilers = Chosen[&Work];
  if (Error Failure =
          Choice.choose(Names.empty() ? Settings.With : Names, Settings.Shipped)
              .moveInto(Compilers))
    return Failure;
  // Without a prediction, a known defect would pass for a new one.
  for (const RealCompiler *Compiler : Compilers)
    Settings.Shipped =
        Settings.Shipped |
        withoutIdlePatchLevels(Releases::only(Compiler->Release));
  return !Compilers.empty();
}

/// The analysis holds the front end and the optimiser, so no compile that makes
/// progress takes this much longer.
static std::chrono::milliseconds limitFor(const AnalysedFile &File) {
  constexpr std::chrono::seconds Least(10);
  constexpr int TimesTheAnalysis = 50;
  return std::min<std::chrono::milliseconds>(
      File.Work->Request.Settings.Timeout,
      Least + TimesTheAnalysis * File.CpuTime);
}

static bool isWorthCompiling(const AnalysedFile &File, const Build &TheBuild) {
  return File.HasProblems || File.Work->Links.count(TheBuild.Name) ||
         is_contained(File.BuildsWithConstruct, TheBuild.Name) ||
         any_of(File.Findings, [&](const Finding &Found) {
           return is_contained(Found.BuildNames, TheBuild.Name);
         });
}

/// The releases that \p One speaks for: all of its major release, unless the
/// defect came or went in the course of that.
static Releases standsFor(const Observed &One, const Finding &Found) {
  Releases Major = One.release().wholeMajors();
  return Found.Affected.overlaps(One.release()) ? Found.Affected & Major
                                                : Major - Found.Affected;
}

static bool isSameFailure(const Observation &A, const Observation &B) {
  return A.Result.How == B.Result.How && !A.Site.function().empty() &&
         A.Site.function() == B.Site.function() && A.Site.Pass == B.Site.Pass &&
         A.Site.Message == B.Site.Message;
}

/// Brings the releases of \p Found into line with \p All. \p Explained gets
/// those whose failure it accounts for.
static void correct(Finding &Found, ArrayRef<const Observed *> All,
                    DenseSet<const Observed *> &Explained) {
  Releases Shown, Cleared, Open;
  SmallVector<const Observed *> Failing;
  for (const Observed *One : All) {
    if (!One->concerns(Found))
      continue;
    Judgement Result = judge(Found, *One);
    // A failure of the host explains nothing; it is told with the others.
    if (Result.ExplainsEnd && Result.Is == Judgement::Reproduced &&
        !Found.Id.empty())
      Failing.push_back(One);
    bool IsCleared =
        Result.Is == Judgement::NotReproduced ||
        (Result.Is == Judgement::NotTried && One->Seen.RejectsOwnCode);
    Releases &Into = Result.Is == Judgement::Reproduced ? Shown
                     : IsCleared                        ? Cleared
                                                        : Open;
    Into = Into | standsFor(*One, Found);
  }
  // The catalogue can lack a release that fails in the very same way.
  for (const Observed *One : All)
    if (One->concerns(Found) && any_of(Failing, [&](const Observed *Known) {
          return Known == One || isSameFailure(Known->Seen, One->Seen);
        })) {
      Explained.insert(One);
      Shown = Shown | standsFor(*One, Found);
    }
  // It must be clear in each build of the finding.
  Cleared = Cleared - Open - Shown;
  Found.Affected = (Found.Affected - Cleared) | Shown;
  Found.SeenOn = Shown;
  Found.TriedOn = Shown | Cleared | (Open & Found.Affected);
  if (!Shown.empty() && !Found.isConfirmed() && !Found.Id.empty()) {
    Found.Doubt.clear();
    Found.Basis = "by a real compiler";
  }
}

namespace {

/// What kept compilers from a verdict, to be said once for each of them.
class Obstacles {
public:
  void add(const Observed &One) {
    const Observation &Seen = One.Seen;
    // The file says that it is never built in this way.
    if (One.TheBuild.IsImplied &&
        StringRef(Seen.Result.Output).contains("#error"))
      return;
    bool IsRejected = Seen.Result.How == End::Rejected;
    if (!IsRejected && Seen.WhyUnlinked.empty())
      return;
    auto &[Example, Files] =
        ByCompiler[{One.compiler().Release, One.compiler().Name, IsRejected}];
    if (Files.empty())
      Example = shortPath(One.File->Work->Source) + ": " +
                (IsRejected ? Seen.Result.complaint() : Seen.WhyUnlinked);
    Files.insert(One.File->Work->Source);
  }

  void report(Results &Run) const {
    for (const auto &[Key, Met] : ByCompiler) {
      const auto &[Release, Name, IsRejected] = Key;
      const auto &[Example, Files] = Met;
      std::string Text =
          Name + (IsRejected ? " rejects " : " has no verdict on ");
      if (Files.size() > 1)
        Text += counted(Files.size(), "file") + ", such as ";
      Run.notice(Text += Example);
    }
  }

private:
  std::map<std::tuple<VersionTuple, std::string, bool>,
           std::pair<std::string, std::set<std::string>>>
      ByCompiler;
};

} // namespace

void RealCheck::run(ArrayRef<AnalysedFile *> Files, const Runner &Pool,
                    Results &Run) {
  std::vector<Observed> All;
  for (AnalysedFile &File : make_pointee_range(Files))
    for (const Build &TheBuild :
         buildsOf(File.Work->Request.Settings, /*IsOptimised=*/true))
      for (const RealCompiler *Compiler : Chosen[File.Work]) {
        Run.Asked = Run.Asked | Releases::only(Compiler->Release.getMajor());
        if (isWorthCompiling(File, TheBuild))
          All.emplace_back(File, TheBuild, *Compiler, limitFor(File));
      }
  observeAll(All, Pool, Run);

  std::map<AnalysedFile *, std::vector<const Observed *>> ByFile;
  for (const Observed &One : All)
    ByFile[One.File].push_back(&One);
  Obstacles Met;
  Unexplained News;
  for (auto &[File, Own] : ByFile) {
    DenseSet<const Observed *> Explained;
    for (Finding &Found : File->Findings)
      if (Found.Level == Severity::Warning)
        correct(Found, Own, Explained);
    for (const Observed *One : Own) {
      if (One->Seen.Result.How == End::Compiled &&
          One->Seen.WhyUnlinked.empty())
        News.addSuccess(*One);
      if (Explained.contains(One))
        continue;
      if (One->Seen.Result.failed() || One->hangs())
        News.addFailure(*One);
      else if (One->Seen.Result.How == End::TimedOut)
        Run.Problems.insert(One->timeOut());
      else
        Met.add(*One);
    }
    const Releases &Shipped = File->Work->Request.Settings.Shipped;
    erase_if(File->Findings, [&](const Finding &Found) {
      return !Found.TriedOn.empty() &&
             (Found.Id.empty() ? Found.Affected.empty()
                               : !Found.Affected.overlaps(Shipped));
    });
  }
  News.report(Pool);
  Met.report(Run);
}

} // namespace thinice
