#include "Project/Run.h"
#include "Config/CompilerRelease.h"
#include "Frontend/Inputs.h"
#include "Project/CallerNotes.h"
#include "Project/Link.h"
#include "Project/RunNotes.h"
#include "Support/Files.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace thinice {

static std::function<void(size_t, size_t)> progressLine(StringRef Activity) {
  if (!sys::Process::StandardErrIsDisplayed())
    return nullptr;
  return [Activity](size_t Done, size_t Total) {
    errs() << "\r\x1B[K";
    if (Done < Total)
      errs() << Activity << " [" << Done << '/' << Total << ']';
  };
}

void AnalysisOptions::applyTo(Job &Work) const {
  Config &Settings = Work.Request.Settings;
  // Preprocessed text is for one target.
  if (Work.isReplay())
    Settings.Targets.clear();
  if (!Shipped && !FollowsCompiler)
    return;
  Settings.Notices = Notices;
  Settings.Shipped = Shipped.value_or(Releases::all());
  Settings.FollowsCompiler = FollowsCompiler;
  followCompiler(Settings, Work.Compile.CommandLine.front(),
                 Work.Compile.Directory);
}

/// A folder may turn thinice off. If all do, the run would pass for clean.
static void dropDisabled(Selection &Chosen, Results &Run) {
  std::vector<Job> &Jobs = Chosen.Jobs;
  auto IsDisabled = std::mem_fn(&Job::checksNothing);
  size_t Disabled = count_if(Jobs, IsDisabled);
  if (Disabled && Disabled == Jobs.size())
    Run.Problems.insert({"", NoCheckEnabled.str()});
  else if (Disabled)
    Run.notice(".clang-tidy turns every check off for " +
               counted(Disabled, "command") + ", such as that of " +
               shortPath(find_if(Jobs, IsDisabled)->Source));
  for (std::vector<Job> *From : {&Jobs, &Chosen.Unnamed}) {
    copy_if(*From, std::back_inserter(Chosen.OnlyPeers), IsDisabled);
    erase_if(*From, IsDisabled);
  }
}

/// What a file that was not named shows alone has nothing to do with those that
/// were.
static void dropFindingsWithoutLink(const Job &Work,
                                    std::vector<Finding> &Findings,
                                    const Runner &Pool) {
  if (Findings.empty())
    return;
  auto Subject = [](const Finding &Found) {
    return std::tuple_cat(std::tie(Found.Id, Found.Level, Found.Doubt),
                          Found.At.position(), Found.Construct.position());
  };
  Pool.run(Work, [&](const Job &, const Report &Alone) {
    erase_if(Findings, [&](const Finding &Found) {
      return any_of(Alone.Findings, [&](const Finding &Own) {
        return Subject(Own) == Subject(Found) &&
               (Own.Affected | Found.Affected) == Own.Affected;
      });
    });
  });
}

/// The jobs that \p Reviewer, which may be null, has something to say of.
static Expected<DenseSet<const Job *>> prepareReview(Review *Reviewer,
                                                     Selection &Chosen) {
  DenseSet<const Job *> Reviewed;
  if (!Reviewer)
    return Reviewed;
  for (Job &Work : concat<Job>(Chosen.Jobs, Chosen.Unnamed)) {
    Expected<bool> IsReviewed = Reviewer->prepare(Work);
    if (!IsReviewed)
      return IsReviewed.takeError();
    if (*IsReviewed)
      Reviewed.insert(&Work);
  }
  return Reviewed;
}

/// A template is listed once, unless some file instantiates it.
static void
noteTemplates(ArrayRef<TemplateUse> Seen,
              std::map<std::pair<std::string, unsigned>, TemplateUse> &Known) {
  for (const TemplateUse &Next : Seen)
    if (relativeTo(projectRoot(), Next.At.File) != Next.At.File)
      Known.try_emplace({Next.At.File, Next.At.Offset}, Next)
          .first->second.IsInstantiated |= Next.IsInstantiated;
}

Results
analyseAll(const AnalysisOptions &Options,
           function_ref<void(const Job &, std::vector<Finding> &)> Inspect) {
  Results Run;
  Cache Earlier(Options.cacheFolder());
  JobFactory Factory(Options.CheckGlobs, Options.Targets);
  Runner Pool{Earlier, Options.Parallelism, progressLine("finding includers")};
  Expected<Selection> Chosen = select(Options.Inputs, Factory, Pool);
  if (!Chosen) {
    Run.Problems.insert({"", toString(Chosen.takeError())});
    return Run;
  }
  for (const std::string &Notice : Chosen->Notices)
    Run.notice(Notice);
  Run.Problems = Chosen->Problems;
  dropDisabled(*Chosen, Run);
  for (Job &Work : concat<Job>(Chosen->Unnamed, Chosen->OnlyPeers))
    Options.applyTo(Work);
  for (Job &Work : Chosen->Jobs) {
    Options.applyTo(Work);
    for (const std::string &Notice :
         concat<std::string>(Work.Notices, Work.Request.Settings.Notices))
      Run.notice(Notice);
  }
  DenseSet<const Job *> Reviewed;
  if (Error Failure =
          prepareReview(Options.Reviewer, *Chosen).moveInto(Reviewed)) {
    Run.Problems.insert({"", toString(std::move(Failure))});
    return Run;
  }

  // Kept by job, so that the order in which they end does not show.
  std::map<const Job *, AnalysedFile> ByJob;
  StringSet<> Checked;
  std::set<std::string> Notices;
  std::map<std::pair<std::string, unsigned>, TemplateUse> Templates;
  Pool.Progress = progressLine("checking");
  auto Receive = [&](const Job &Work, Report Result) {
    for (std::string &Text : Result.Problems)
      Run.Problems.insert({Work.Source, std::move(Text)});
    Notices.insert(Result.Notices.begin(), Result.Notices.end());
    noteTemplates(Result.Templates, Templates);
    for (const Input &File : Result.Inputs)
      if (isFileStamp(File.Stamp))
        Run.Inputs.insert(File.Stamp);
    if (Result.Problems.empty() || !Result.Findings.empty())
      Checked.insert(Work.Source);
    AnalysedFile &File = ByJob[&Work];
    File.Work = &Work;
    move(Result.Findings, std::back_inserter(File.Findings));
    consolidate(File.Findings);
    if (!Reviewed.contains(&Work))
      return;
    append_range(File.BuildsWithConstruct, Result.BuildsWithConstruct);
    File.CpuTime += std::chrono::milliseconds(Result.CpuMilliseconds);
    File.HasProblems |= !Result.Problems.empty();
    if (!Result.BuildsWithConstruct.empty() || !File.Findings.empty())
      File.DigestOfInputs += Earlier.digest(Work, Result.Inputs);
  };
  LinkCheck Link(*Chosen, Pool, !Reviewed.empty());
  Pool.run(Chosen->Jobs, [&](const Job &Work, Report Result) {
    Link.record(Work, Result);
    Receive(Work, std::move(Result));
  });
  Pool.Progress = progressLine("checking the link");
  Link.run(Receive);
  for (const Job &Work : Chosen->Unnamed)
    if (auto Found = ByJob.find(&Work); Found != ByJob.end()) {
      dropFindingsWithoutLink(Work, Found->second.Findings, Pool);
      Found->second.BuildsWithConstruct.clear();
    }
  Notices.insert(Link.Notices.begin(), Link.Notices.end());
  Run.Problems.merge(Link.Problems);
  for (const std::string &Notice : Notices)
    Run.notice(Notice);

  std::vector<AnalysedFile *> Files, ForReview;
  for (const Job &Work : concat<Job>(Chosen->Jobs, Chosen->Unnamed))
    if (auto Found = ByJob.find(&Work); Found != ByJob.end()) {
      Files.push_back(&Found->second);
      if (Reviewed.contains(&Work))
        ForReview.push_back(&Found->second);
    }
  Pool.Progress = progressLine("asking the real compilers");
  if (!ForReview.empty())
    Options.Reviewer->run(ForReview, Pool, Run);
  Earlier.prune();
  for (AnalysedFile *File : Files) {
    if (Inspect)
      Inspect(*File->Work, File->Findings);
    move(File->Findings, std::back_inserter(Run.Findings));
  }
  Run.FilesChecked = Checked.size();
  for (const TemplateUse &Next : make_second_range(Templates))
    if (!Next.IsInstantiated)
      Run.Uninstantiated.push_back(Next);
  consolidate(Run.Findings);
  noteCallers(Run.Findings, Chosen->Jobs);
  std::stable_partition(
      Run.Findings.begin(), Run.Findings.end(),
      [](const Finding &Found) { return Found.Level == Severity::Warning; });
  describeCoverage(Chosen->Jobs, Run);
  // Flags alone name no compiler.
  if (Run.count(Severity::Warning) &&
      (!Options.Inputs.Flags || Options.Inputs.Paths.empty()))
    Run.Compilers = compilersOf(Chosen->Jobs);
  return Run;
}

} // namespace thinice
