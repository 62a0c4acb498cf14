#include "Project/Job.h"
#include "Config/CompilerRelease.h"
#include "Config/Unity.h"
#include "Config/Vendors.h"
#include "Config/WindowsHeaders.h"
#include "Crash/CrashScript.h"
#include "Database/Database.h"
#include "Engine/Analysis.h"
#include "Frontend/ReleaseBuild.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "Support/TidyCompat.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace clang::tidy;

namespace thinice {

static constexpr StringLiteral TidyConfigName = ".clang-tidy";

static bool enablesNothing(const AnalysisRequest &Request) {
  return Request.Enabled.size() == Request.Enabled.count(ConfigCheck);
}

bool Job::checksNothing() const { return enablesNothing(Request); }

static Report analyseJob(const Job &Work) {
  const AnalysisRequest &Request = Work.Request;
  if (Work.checksNothing() && Request.Link.makesFindings())
    return {{}, {NoCheckEnabled.str()}, {}};
  Report Result = analyse(Work.Compile, Request);
  Request.Origin->filter(Result.Findings, Request.Unsaved);
  return Result;
}

const Task Task::Analyse{"analyse", analyseJob};
const Task Task::FindInputs{"find-inputs", [](const Job &Work) {
                              return findInputs(Work.Compile, Work.Request);
                            }};

Job Job::doing(const Task &Other) const {
  Job Copy = *this;
  Copy.Does = &Other;
  Copy.Request.Link = {};
  return Copy;
}

Report Job::run() const {
  if (sys::fs::exists(Source) || Request.Unsaved.contains(Source))
    return Does->Run(*this);
  Report Refused;
  Refused.Problems = {"the file does not exist; if it was removed or is "
                      "generated, build the project again"};
  return Refused;
}

JobFactory::JobFactory(std::string CheckGlobs, std::vector<std::string> Targets)
    : CheckGlobs(std::move(CheckGlobs)), Targets(std::move(Targets)) {
  if (std::optional<WindowsHeaders> Headers = WindowsHeaders::find())
    WindowsHeadersInUse = join(Headers->Folders, "\n") + Headers->Library;
}

/// The globs of a .clang-tidy that speak of thinice. A list that starts with
/// "-*" and turns none of its checks on was not written to turn them all off.
static std::string globsForThinice(StringRef Written) {
  SmallVector<StringRef> Globs;
  SplitString(Written, Globs, ", \t\r\n");
  if (none_of(Globs, [](StringRef Glob) {
        return !Glob.starts_with("-") && Glob.contains("thinice");
      }))
    erase_if(Globs, [](StringRef Glob) {
      return Glob.starts_with("-") && !Glob.contains("thinice");
    });
  return join(Globs, ",");
}

Expected<JobFactory::FolderSettings>
JobFactory::readSettings(const Folders &From) const {
  Expected<Config> Settings = loadConfig(From.first);
  if (!Settings)
    return Settings.takeError();
  append_range(Settings->Targets, Targets);
  Settings->WindowsHeaders = WindowsHeadersInUse;
  ClangTidyOptions Tidy = FileOptionsProvider({}, ClangTidyOptions(), {})
                              .getOptions(absolutePath("any.c", From.second));
  GlobList Filter("thinice-*," + globsForThinice(Tidy.Checks.value_or("")) +
                  "," + CheckGlobs);

  FolderSettings Result{
      {std::move(*Settings)},
      Tidy.ExtraArgsBefore.value_or(std::vector<std::string>()),
      Tidy.ExtraArgs.value_or(std::vector<std::string>()),
      compat::removedArguments(Tidy)};
  for (const CheckInfo &Check : Catalogue::get().checks())
    if (Filter.contains(Check.Name))
      Result.Request.Enabled.insert(Check.Name);
  if (enablesNothing(Result.Request) && !CheckGlobs.empty())
    return makeError("'--checks=" + CheckGlobs +
                     "' enables no check; see 'thinice list'");
  return Result;
}

Expected<Job> JobFactory::create(Command Compile) {
  SettingsScope Scope(Compile.Filename, Compile.Directory);
  Folders From{Scope.folderFor(ConfigName), Scope.folderFor(TidyConfigName)};
  auto Known = ByFolders.find(From);
  if (Known == ByFolders.end()) {
    Expected<FolderSettings> Read = readSettings(From);
    if (!Read)
      return Read.takeError();
    Known = ByFolders.try_emplace(From, std::move(*Read)).first;
  }
  const FolderSettings &Settings = Known->second;
  eraseWords(Compile, Settings.ArgumentsRemoved);
  extendCommand(Compile, Settings.ArgumentsBefore, Settings.ArgumentsAfter);
  std::string Source = sourceOf(Compile);
  Job Work{std::move(Compile), std::move(Source), Settings.Request};
  std::vector<Build> &Builds = Work.Request.Settings.Builds;
  Work.HasDefaultBuilds = Builds.empty();
  if (Work.HasDefaultBuilds)
    Builds = defaultBuilds(Work.Compile);
  followCompiler(Work.Request.Settings, Work.Compile.CommandLine.front(),
                 Work.Compile.Directory);
  for (StringRef Name : {ConfigName, TidyConfigName})
    for (const std::string &File : Scope.passedOver(Name))
      Work.Notices.push_back(File + " does not apply in a unity file whose "
                                    "other sources do not share it");
  return Work;
}

Expected<Job> JobFactory::create(const CrashScript &Script) {
  auto [Compile, Code] = Script.forHost();
  Expected<Job> Work = create(std::move(Compile));
  if (Work) {
    Work->Request.Settings.Shipped = releasesOf(Script.Version);
    Work->Request.Settings.Builds = {{"as-given", {}, {}}};
    Work->Request.Origin = &SourceOrigin::preprocessed();
    Work->Request.Unsaved[Work->Source] = std::move(Code);
  }
  return Work;
}

} // namespace thinice
