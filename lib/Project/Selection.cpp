#include "Project/Selection.h"
#include "Engine/Inputs.h"
#include "Project/Database.h"
#include "Project/Reproducer.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thinice {

bool Selection::wants(const Job &Work, const Finding &Found) const {
  return !OnlyForHeaders.contains(Work.Source) ||
         any_of(Headers,
                [&](StringRef Header) { return Found.involves(Header); });
}

/// The sources and headers below \p Folder, hidden folders apart.
static std::set<std::string> codeIn(StringRef Folder) {
  std::set<std::string> Files;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           Next(Folder, Failure, /*follow_symlinks=*/false),
       End;
       Next != End; Next.increment(Failure)) {
    const std::string &Path = Next->path();
    if (sys::path::filename(Path).starts_with(".") ||
        sys::path::filename(Path) == "CMakeFiles")
      Next.no_push();
    else if (isSourceFile(Path) || isHeaderFile(Path))
      Files.insert(realPath(Path));
  }
  return Files;
}

namespace {

class Selector {
public:
  Selector(const SelectionOptions &Options, JobFactory &Factory)
      : Options(Options), Factory(Factory) {}

  Error readPaths() {
    for (const std::string &Written : Options.Paths) {
      std::string Path = realPath(Written);
      if (sys::fs::is_directory(Path))
        Folders.push_back(Path);
      else if (!sys::fs::exists(Path))
        Result.Problems.insert({Path, "there is no such file or folder"});
      else if (sys::path::extension(Path) != ".sh")
        Files.insert(Path);
      else if (Expected<Job> Replay = jobFromCrashScript(Path, Factory))
        Result.Jobs.push_back(std::move(*Replay));
      else
        Result.Problems.insert({Path, toString(Replay.takeError())});
    }
    if (!Options.Paths.empty() && Folders.empty() && Files.empty())
      return Error::success();
    return Options.Flags ? useFlags() : useDatabase();
  }

  void chooseSources() {
    std::set<std::string> Unlisted = Files;
    for (const std::string &Folder : Folders)
      Unlisted.merge(codeIn(Folder));
    for (Command &Compile : Known) {
      std::string Source = sourceOf(Compile);
      bool Chosen = Options.Paths.empty() || Files.count(Source) ||
                    any_of(Folders, [&](StringRef Folder) {
                      return relativeTo(Folder, Source) != Source;
                    });
      Unlisted.erase(Source);
      addJob(std::move(Compile), Chosen ? Result.Jobs : Others);
    }
    // A source without a command may yet be included by one that has.
    Result.Headers = std::move(Unlisted);
  }

  void chooseIncluders(const Runner &Scanner) {
    if (Result.Headers.empty())
      return;
    StringMap<std::string> Unread;
    StringSet<> Wanted;
    for (const std::string &Header : Result.Headers) {
      Wanted.insert(stampOf(Header));
      if (Files.count(Header) || isSourceFile(Header))
        Unread[stampOf(Header)] = Header;
    }
    size_t FirstChosen = Others.size();
    std::vector<Job> Scans = Others;
    if (!Unread.empty())
      append_range(Scans, Result.Jobs);
    for (Job &Scan : Scans)
      Scan.Asked.OnlyPreprocess = true;
    Scanner.run(Scans, [&](const Job &Scan, const Report &Read) {
      bool Includes = false;
      for (const Input &File : Read.Inputs) {
        Includes |= Wanted.contains(File.Stamp);
        Unread.erase(File.Stamp);
      }
      size_t Index = &Scan - Scans.data();
      if (Index < FirstChosen && Includes) {
        Result.OnlyForHeaders.insert(Scan.Source);
        Result.Jobs.push_back(Others[Index]);
      } else if (Index < FirstChosen && !Read.Problems.empty()) {
        Result.Notices.push_back("cannot tell what '" + Scan.Source +
                                 "' includes: " + Read.Problems.front());
      }
    });
    reportUnread(Unread);
  }

  Selection finish() {
    std::vector<Job> &Jobs = Result.Jobs;
    if (Jobs.empty() && Result.Problems.empty())
      Result.Problems.insert({"", "there is no C or C++ file to check" +
                                      (Origin.empty() ? "" : " in " + Origin)});
    auto Identity = [](const Job &Work) {
      return std::tie(Work.Source, Work.Compile.Directory,
                      Work.Compile.CommandLine);
    };
    sort(Jobs,
         [&](const Job &A, const Job &B) { return Identity(A) < Identity(B); });
    // All the commands of one source go to one shard.
    std::string Previous;
    size_t Sources = 0;
    std::vector<Job> Mine;
    for (Job &Work : Jobs) {
      Sources += std::exchange(Previous, Work.Source) != Work.Source;
      if ((Sources - 1) % Options.ShardCount == Options.Shard - 1)
        Mine.push_back(std::move(Work));
    }
    Jobs = std::move(Mine);
    return std::move(Result);
  }

private:
  Error useFlags() {
    if (Options.Paths.empty())
      return commandsFromCommandLine(*Options.Flags).moveInto(Known);
    std::set<std::string> Sources;
    for (const std::string &File : Files)
      if (isHeaderFile(File))
        Sources.merge(codeIn(absolutePath(".")));
      else
        Known.push_back(
            commandWithFlags(File, *Options.Flags, absolutePath(".")));
    for (const std::string &Folder : Folders)
      Sources.merge(codeIn(Folder));
    for (const std::string &File : Sources)
      if (isSourceFile(File) && !Files.count(File))
        Known.push_back(
            commandWithFlags(File, *Options.Flags, absolutePath(".")));
    return Error::success();
  }

  Error useDatabase() {
    std::optional<std::string> Path;
    if (!Options.DatabasePath.empty())
      Path = databaseFile(Options.DatabasePath);
    if (!Path && !Folders.empty())
      Path = findDatabase(Folders.front());
    if (!Path && !Files.empty())
      Path = findDatabase(sys::path::parent_path(*Files.begin()));
    if (!Path)
      Path = findDatabase(realPath("."));
    if (!Path)
      return makeError(
          "no compile_commands.json was found. Generate one (with CMake: "
          "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON; otherwise: bear -- make), name "
          "its folder with -p, or give the compiler's flags after --");
    Origin = *Path;
    return loadDatabase(*Path).moveInto(Known);
  }

  void addJob(Command Compile, std::vector<Job> &To) {
    Expected<Job> Work = Factory.create(std::move(Compile));
    if (Work)
      To.push_back(std::move(*Work));
    else if (std::string Text = toString(Work.takeError());
             &To == &Result.Jobs || !Files.empty())
      Result.Problems.insert({"", Text});
  }

  void reportUnread(const StringMap<std::string> &Unread) {
    size_t InFolders = 0;
    for (const auto &Entry : Unread) {
      const std::string &File = Entry.second;
      if (!Files.count(File))
        ++InFolders;
      else if (isHeaderFile(File))
        Result.Problems.insert({File, "no source file includes this header"});
      else
        Result.Problems.insert(
            {File, "it has no C or C++ entry in " + Origin +
                       "; generate that again, or give its flags after --"});
    }
    if (InFolders)
      Result.Notices.push_back("not checked, for want of an entry in " +
                               Origin + ": " + std::to_string(InFolders) +
                               " source file(s)");
  }

  const SelectionOptions &Options;
  JobFactory &Factory;
  std::set<std::string> Files;
  std::vector<std::string> Folders;
  /// The database's path, if there is one, and its commands.
  std::string Origin;
  std::vector<Command> Known;
  std::vector<Job> Others;
  Selection Result;
};

} // namespace

Expected<Selection> select(const SelectionOptions &Options, JobFactory &Factory,
                           const Runner &Scanner) {
  Selector Choice(Options, Factory);
  if (Error Failure = Choice.readPaths())
    return std::move(Failure);
  Choice.chooseSources();
  Choice.chooseIncluders(Scanner);
  return Choice.finish();
}

} // namespace thinice
