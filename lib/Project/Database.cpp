#include "Project/Database.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace clang::tooling;

namespace thinice {

static constexpr StringLiteral DatabaseName = "compile_commands.json";
static constexpr uint64_t MaxKibibytes = 1 << 20;

bool isSourceFile(StringRef Path) {
  return is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cppm",
                       ".ccm", ".cxxm", ".ixx", ".i", ".ii", ".m", ".mm"},
                      sys::path::extension(Path).lower());
}

bool isHeaderFile(StringRef Path) {
  return is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp",
                       ".tpp", ".tcc", ".inc", ".def"},
                      sys::path::extension(Path).lower());
}

std::string sourceOf(const Command &Compile) {
  return realPath(Compile.Filename, Compile.Directory);
}

std::string databaseFile(StringRef Path) {
  return sys::fs::is_directory(Path) ? absolutePath(DatabaseName, Path)
                                     : absolutePath(Path);
}

/// The folders in \p Parent whose names satisfy \p Wanted, in order.
static std::vector<std::string>
subfolders(StringRef Parent, function_ref<bool(StringRef)> Wanted) {
  std::vector<std::string> Found;
  std::error_code Failure;
  for (sys::fs::directory_iterator Next(Parent, Failure), End;
       Next != End && !Failure; Next.increment(Failure))
    if (Wanted(sys::path::filename(Next->path())))
      Found.push_back(Next->path());
  sort(Found);
  return Found;
}

std::optional<std::string> findDatabase(StringRef Folder) {
  auto IsBuildFolder = [](StringRef Name) {
    return Name.starts_with_insensitive("build") || Name == "_build" ||
           Name == "out" || Name.starts_with("cmake-build");
  };
  constexpr unsigned Depth = 3; // out/build/<preset>
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    std::vector<std::string> Places{Folder.str()};
    for (unsigned Level = 0; Level <= Depth; ++Level) {
      std::vector<std::string> Below;
      for (const std::string &Place : Places) {
        if (sys::fs::exists(absolutePath(DatabaseName, Place)))
          return absolutePath(DatabaseName, Place);
        if (Level < Depth)
          append_range(Below, subfolders(Place, [&](StringRef Name) {
                         return Level
                                    ? IsBuildFolder(sys::path::filename(Place))
                                    : IsBuildFolder(Name);
                       }));
      }
      Places = std::move(Below);
    }
    // Above a repository is somebody else's project.
    if (sys::fs::is_directory(absolutePath(".git", Folder)))
      break;
  }
  return std::nullopt;
}

namespace {

class CommandList : public CompilationDatabase {
public:
  explicit CommandList(std::vector<Command> Commands)
      : Commands(std::move(Commands)) {}

  std::vector<Command> getCompileCommands(StringRef File) const override {
    std::vector<Command> Found;
    copy_if(Commands, std::back_inserter(Found), [&](const Command &Compile) {
      return absolutePath(Compile.Filename, Compile.Directory) == File;
    });
    return Found;
  }
  std::vector<std::string> getAllFiles() const override {
    std::vector<std::string> Files;
    for (const Command &Compile : Commands)
      Files.push_back(absolutePath(Compile.Filename, Compile.Directory));
    return Files;
  }
  std::vector<Command> getAllCompileCommands() const override {
    return Commands;
  }

private:
  std::vector<Command> Commands;
};

} // namespace

static std::vector<Command> normaliseAll(std::vector<Command> Commands) {
  InitializeAllTargetInfos(); // To recognise aarch64-linux-gnu-gcc.
  return inferTargetAndDriverMode(
             expandResponseFiles(
                 std::make_unique<CommandList>(std::move(Commands)),
                 vfs::getRealFileSystem()))
      ->getAllCompileCommands();
}

Command normalise(Command Compile) {
  return normaliseAll({std::move(Compile)}).front();
}

Expected<std::vector<Command>> loadDatabase(StringRef File) {
  auto Fail = [&](const Twine &Why) { return makeError(File + ": " + Why); };
  Expected<std::string> Text = readText(File, MaxKibibytes);
  if (!Text)
    return Fail(toString(Text.takeError()));
  if (StringRef(*Text).trim().empty())
    return Fail("the file is empty; generate it again");
  // Clang's reader is a YAML parser, which says little and lets much through.
  if (Error Invalid = parseJson(*Text).takeError())
    return Fail("not valid JSON: " + toString(std::move(Invalid)));
  std::string Problem;
  auto Entries = JSONCompilationDatabase::loadFromBuffer(
      *Text, Problem, JSONCommandLineSyntax::AutoDetect);
  if (!Entries)
    return Fail(Problem);

  std::vector<Command> Commands;
  for (Command &Compile : Entries->getAllCompileCommands()) {
    Compile.Directory =
        absolutePath(Compile.Directory, sys::path::parent_path(File));
    if (Compile.CommandLine.empty())
      return Fail("the entry for '" + Compile.Filename + "' has no command");
    if (isSourceFile(Compile.Filename))
      Commands.push_back(std::move(Compile));
  }
  return normaliseAll(std::move(Commands));
}

std::optional<Command> guessCommand(std::vector<Command> Known,
                                    StringRef File) {
  std::vector<Command> Guesses =
      inferMissingCompileCommands(
          std::make_unique<CommandList>(std::move(Known)))
          ->getCompileCommands(File);
  return Guesses.empty() ? std::nullopt : std::optional(Guesses.front());
}

Command commandWithFlags(StringRef File, ArrayRef<std::string> Flags,
                         StringRef Folder) {
  std::vector<std::string> Arguments{"clang"};
  append_range(Arguments, Flags);
  // clang-cl would take /Users/a.c or /work/a.c for an option.
  append_range(Arguments, std::array<std::string, 2>{"--", File.str()});
  return normalise({Folder, File, std::move(Arguments), ""});
}

} // namespace thinice
