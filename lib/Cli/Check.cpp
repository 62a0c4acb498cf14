// thinice check

#include "Cli/Commands.h"
#include "Project/Baseline.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace thinice {

ExitCode fail(Error Failure) {
  printProblems(errs(), {{"", toString(std::move(Failure))}});
  return Failed;
}

static std::function<void(size_t, size_t)> progressLine(StringRef Activity) {
  if (!sys::Process::StandardErrIsDisplayed())
    return nullptr;
  return [Activity](size_t Done, size_t Total) {
    errs() << "\r\x1B[K";
    if (Done < Total)
      errs() << Activity << " [" << Done << '/' << Total << ']';
  };
}

Results analyseAll(const AnalysisOptions &Options,
                   function_ref<void(const Job &, ArrayRef<Finding>)> Inspect) {
  Results Run;
  Cache Earlier(Options.UseCache ? Cache::defaultFolder() : "");
  JobFactory Factory(Options.Checks, Options.CheckGlobs);
  Runner Pool{Earlier, Options.Parallelism, progressLine("finding includers")};
  Expected<Selection> Chosen = select(Options.Inputs, Factory, Pool);
  if (!Chosen) {
    Run.Problems.insert({"", toString(Chosen.takeError())});
    return Run;
  }
  for (const std::string &Notice : Chosen->Notices)
    errs() << "thinice: note: " << Notice << '\n';
  Run.Problems = Chosen->Problems;
  if (Options.Shipped)
    for (Job &Work : Chosen->Jobs)
      Work.Asked.Settings.Shipped = *Options.Shipped;

  // Kept by job, so that the order in which they end does not show.
  std::vector<std::vector<Finding>> ByJob(Chosen->Jobs.size());
  StringSet<> Checked;
  Pool.Progress = progressLine("checking");
  Pool.run(Chosen->Jobs, [&](const Job &Work, Report Result) {
    for (std::string &Text : Result.Problems)
      Run.Problems.insert({Work.Source, std::move(Text)});
    if (Result.Problems.empty() || !Result.Findings.empty())
      Checked.insert(Work.Source);
    erase_if(Result.Findings,
             [&](const Finding &Found) { return !Chosen->wants(Work, Found); });
    ByJob[&Work - Chosen->Jobs.data()] = std::move(Result.Findings);
  });
  Earlier.prune();

  for (auto [Work, Findings] : zip(Chosen->Jobs, ByJob)) {
    if (Inspect)
      Inspect(Work, Findings);
    move(Findings, std::back_inserter(Run.Findings));
  }
  Run.FilesChecked = Checked.size();
  consolidate(Run.Findings);
  std::stable_partition(
      Run.Findings.begin(), Run.Findings.end(),
      [](const Finding &Found) { return Found.Level == Severity::Warning; });
  return Run;
}

static Error print(const Results &Run, const CheckOptions &Options) {
  std::error_code Failure;
  raw_fd_ostream Out(Options.OutputPath, Failure);
  if (Failure)
    return createFileError(Options.OutputPath, Failure);
  switch (Options.Style) {
  case Format::Text:
    printText(Out, Run);
    break;
  case Format::Json:
    printJson(Out, Run);
    break;
  case Format::Sarif:
    printSarif(Out, Run);
    break;
  }
  Out.flush();
  Failure = Out.error();
  Out.clear_error();
  return Failure ? createFileError(Options.OutputPath, Failure)
                 : Error::success();
}

ExitCode runCheck(const AnalysisOptions &Analysis,
                  const CheckOptions &Options) {
  std::optional<Baseline> Accepted;
  if (!Options.BaselinePath.empty() && Options.NewBaselinePath.empty())
    if (Error Failure = Baseline::load(Options.BaselinePath).moveInto(Accepted))
      return fail(std::move(Failure));

  Results Run = analyseAll(Analysis);
  size_t Total = Run.Findings.size();
  if (Accepted)
    erase_if(Run.Findings,
             [&](const Finding &Found) { return Accepted->accept(Found); });
  if (Accepted && Accepted->unusedEntries() && Run.Problems.empty() &&
      Analysis.Inputs.isWholeProject())
    errs() << "thinice: note: the baseline accepts "
           << counted(Accepted->unusedEntries(), "finding")
           << " that this run did not make; --write-baseline renews it\n";
  if (!Options.NewBaselinePath.empty()) {
    if (!Run.Problems.empty())
      Run.Problems.insert(
          {"", "the baseline was not written, since it would be incomplete"});
    else if (Error Failure =
                 Baseline::write(Options.NewBaselinePath, Run.Findings))
      return fail(std::move(Failure));
    else
      Run.Findings.clear();
  }
  Run.Accepted = Total - Run.Findings.size();

  if (Error Failure = print(Run, Options))
    return fail(std::move(Failure));
  printProblems(errs(), Run.Problems);
  printSummary(Options.Style == Format::Text ? outs() : errs(), Run);
  return Run.exitCode();
}

} // namespace thinice
