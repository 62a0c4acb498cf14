// One source file to analyse, as the command line and the editor both do it:
// with its .thinice.yaml, its .clang-tidy and its NOLINT comments.

#ifndef THINICE_PROJECT_JOB_H
#define THINICE_PROJECT_JOB_H

#include "Command/Command.h"
#include "Finding/Finding.h"
#include "Finding/Request.h"
#include <functional>
#include <map>

namespace thinice {

class CrashScript;

constexpr llvm::StringLiteral NoCheckEnabled =
    "no check of thinice's is enabled; see 'Checks' in .clang-tidy, and "
    "'thinice list'";

struct Job;

/// What a job does with its file.
struct Task {
  /// Keeps the reports of one task from those of another in the cache.
  llvm::StringLiteral Name;
  std::function<Report(const Job &)> Run;

  static const Task Analyse;
  /// Only finds the files that the source includes.
  static const Task FindInputs;
};

/// What a real linker must be told, to treat some files as their program would.
struct Linkage {
  /// The symbols that nothing else refers to.
  Words Internal;
  /// The others, if a shared library would not export them.
  Words External;
  /// The virtual functions that have rivals in the rest of the program.
  Words StayVirtual;
  /// Those that the link replaces after LTO, and that are not inlined.
  Words Redefined;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Internal, S.External, S.StayVirtual, S.Redefined);
  }
};

/// The files that decide what a link makes of one module.
struct LinkGroup {
  /// In the link's order.
  std::vector<const Job *> Files;
  LinkOptions Options;
  Linkage Symbols;
  /// It is a full link, which all of its files have in common.
  bool IsWhole = false;
  /// For one that is, the file that each function comes from.
  llvm::StringMap<const Job *> Owners = {};
};

struct Job {
  Command Compile;
  /// The real path of the source file.
  std::string Source;
  AnalysisRequest Request;
  /// What the user should know about the choice of its settings.
  std::vector<std::string> Notices = {};
  const Task *Does = &Task::Analyse;
  /// The configuration lists no builds, so the request has the default ones.
  bool HasDefaultBuilds = false;
  /// By the name of the build, with the releases for which each was made. They
  /// are known once the link is checked, and last as long as that run.
  std::map<std::string, std::vector<std::pair<const LinkGroup *, Releases>>>
      Links = {};
  /// What else the task's report depends on, for the cache.
  std::string Argument = {};

  /// A job for the same file on its own, apart from any link.
  Job doing(const Task &Other) const;
  /// No check is enabled that could make a finding.
  bool checksNothing() const;
  /// Whether the source is the one that a crash script compiles.
  bool isReplay() const {
    return Request.Origin == &SourceOrigin::preprocessed();
  }
  /// Runs the task in this process, which should be a child.
  Report run() const;
};

class JobFactory {
public:
  /// \p CheckGlobs is applied after those of .clang-tidy, and \p Targets are
  /// added to those of .thinice.yaml.
  explicit JobFactory(std::string CheckGlobs = "",
                      std::vector<std::string> Targets = {});

  /// Fails if the file's configuration has a mistake.
  llvm::Expected<Job> create(Command Compile);
  /// Checks the source of \p Script for the release that crashed, and reports
  /// at the lines that it was made from.
  llvm::Expected<Job> create(const CrashScript &Script);

private:
  struct FolderSettings {
    AnalysisRequest Request;
    std::vector<std::string> ArgumentsBefore;
    std::vector<std::string> ArgumentsAfter;
    std::vector<std::string> ArgumentsRemoved;
  };

  /// The folders from which .thinice.yaml and .clang-tidy are searched for.
  using Folders = std::pair<std::string, std::string>;

  llvm::Expected<FolderSettings> readSettings(const Folders &From) const;

  std::string CheckGlobs;
  std::vector<std::string> Targets;
  std::string WindowsHeadersInUse;
  std::map<Folders, FolderSettings> ByFolders;
};

} // namespace thinice

#endif
