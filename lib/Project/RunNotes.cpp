#include "Project/RunNotes.h"
#include "Command/Flags.h"
#include "Config/CompilerRelease.h"
#include "Frontend/BuildSystem.h"
#include "Frontend/Builds.h"
#include "Frontend/HostCommand.h"
#include "Frontend/Retarget.h"

using namespace llvm;

namespace thinice {

static bool usesProfile(Command Compile) {
  using namespace options;
  passOnLaterFlags(Compile.CommandLine);
  return lastFlag(flagsOf(Compile.CommandLine), OPT_fprofile_use_EQ,
                  OPT_fprofile_instr_use, OPT_fprofile_instr_use_EQ,
                  OPT_fprofile_sample_use_EQ);
}

/// Its release build has the build system's flags, but not the project's own.
static bool isOfDebugFolder(const Job &Work) {
  return Work.HasDefaultBuilds && Work.Request.Settings.Builds.size() > 1 &&
         configurationOf(Work.Compile);
}

/// Every file fails in the same way for each of `targets`, so one will do.
static void explainMissingHeaders(Results &Run) {
  std::vector<Problem> ForTargets;
  for (const Problem &Failure : Run.Problems) {
    StringRef Text = Failure.Text;
    if (!Text.contains("file not found"))
      continue;
    Run.notice("this machine has no Windows headers; run 'thinice get "
               "windows-headers' once");
    if (Text.starts_with("in build 'windows-"))
      ForTargets.push_back(Failure);
  }
  if (ForTargets.empty())
    return;
  StringSet<> Files;
  for (const Problem &Failure : drop_begin(ForTargets)) {
    Run.Problems.erase(Failure);
    Files.insert(Failure.File);
  }
  Files.erase(ForTargets.front().File);
  if (!Files.empty())
    Run.Problems.insert({"", "for want of Windows headers, " +
                                 counted(Files.size(), "more file") +
                                 " could not be checked for Windows"});
}

void describeCoverage(ArrayRef<Job> Jobs, Results &Run) {
  std::optional<WindowsHeaders> Headers = WindowsHeaders::find();
  // Whoever lists targets or builds has thought about what to leave out.
  bool OverlooksWindows = true, OverlooksProfiles = true, NeedsHeaders = false;
  for (const Job &Work : Jobs) {
    const Config &Settings = Work.Request.Settings;
    bool IsReplay = Work.isReplay();
    OverlooksWindows &= !Settings.ListsTargets && !IsReplay;
    OverlooksProfiles = OverlooksProfiles && Work.HasDefaultBuilds &&
                        !IsReplay &&
                        none_of(Settings.Builds, [&](const Build &Each) {
                          return usesProfile(applyBuild(Work.Compile, Each));
                        });
    if (NeedsHeaders)
      continue;
    for (const Build &Each : buildsOf(Settings, /*IsOptimised=*/true)) {
      Command Built = applyBuild(Work.Compile, Each);
      Triple Target = tripleOf(Built);
      OverlooksWindows &= !Target.isOSWindows();
      NeedsHeaders |= Headers ? usesHeaders(Built, *Headers)
                              : Target.isWindowsMSVCEnvironment();
    }
  }
  if (NeedsHeaders && Headers)
    Run.notice("the Windows headers are " + Headers->Description);
  else if (NeedsHeaders)
    explainMissingHeaders(Run);
  if (OverlooksWindows)
    Run.Overlooked.emplace_back(
        "no build targets Windows (try --target windows-x64)");
  if (OverlooksProfiles)
    Run.Overlooked.emplace_back("no build uses a profile");
  if (any_of(Jobs, isOfDebugFolder))
    Run.Overlooked.emplace_back("flags that the project sets only for release "
                                "(name a release folder with -p)");
}

Releases compilersOf(ArrayRef<Job> Jobs) {
  Releases Used;
  for (const Job &Work : Jobs)
    Used = Used | releasesOfCompiler(Work.Compile.CommandLine.front(),
                                     Work.Compile.Directory);
  return Used;
}

} // namespace thinice
