#include "Project/Database.h"
#include "Project/JsonFile.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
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
    Files.reserve(Commands.size());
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

/// Takes what runs the compiler, as in "env A=b ccache cc", off the front.
static void dropLaunchers(std::vector<std::string> &Arguments) {
  static const Regex Launcher(
      "^[A-Za-z_][A-Za-z0-9_]*=|"
      "(^|/)(env|s?ccache|buildcache|distcc|icecc)(\\.exe)?$");
  // "distcc -c a.c" leaves the compiler unnamed.
  while (Arguments.size() > 1 && Launcher.match(Arguments[0]) &&
         !StringRef(Arguments[1]).starts_with("-") &&
         !isSourceFile(Arguments[1]))
    Arguments.erase(Arguments.begin());
}

/// clang-cl would take /Users/a.c or /opt/a.c for an option.
static void putSourceLast(Command &Compile) {
  std::vector<std::string> &Arguments = Compile.CommandLine;
  auto Source = find(drop_begin(Arguments), Compile.Filename);
  if (Source == Arguments.end() || is_contained(Arguments, "--") ||
      is_contained({"/Tc", "/Tp", "-Tc", "-Tp"}, *std::prev(Source)))
    return;
  Arguments.erase(Source);
  Arguments.insert(Arguments.end(), {"--", Compile.Filename});
}

static std::vector<Command> normaliseAll(std::vector<Command> Commands) {
  for (Command &Compile : Commands)
    dropLaunchers(Compile.CommandLine);
  InitializeAllTargetInfos(); // To recognise aarch64-linux-gnu-gcc.
  Commands = inferTargetAndDriverMode(
                 expandResponseFiles(
                     std::make_unique<CommandList>(std::move(Commands)),
                     vfs::getRealFileSystem()))
                 ->getAllCompileCommands();
  for (Command &Compile : Commands) {
    // CMake names a module map for every C++20 file, and writes it only during
    // the build. A file that imports nothing can do without.
    erase_if(Compile.CommandLine, [](StringRef Argument) {
      return Argument.starts_with("@") && Argument.ends_with(".modmap");
    });
    if (isMSVCStyle(Compile.CommandLine))
      putSourceLast(Compile);
  }
  return Commands;
}

Command normalise(Command Compile) {
  return normaliseAll({std::move(Compile)}).front();
}

/// Leaves only the keys that clang's reader knows, since it refuses others.
static Error trimEntry(json::Value &Entry) {
  json::Object Kept;
  for (StringRef Key : {"directory", "file"})
    if (!jsonAt(Entry, {Key}).getAsString())
      return makeError("has no \"" + Key + "\"");
  json::Object &Members = *Entry.getAsObject();
  const json::Array *Words = Members.getArray("arguments");
  if (Words ? Words->empty()
            : Members.getString("command").value_or("").trim().empty())
    return makeError("has no \"command\", and no list of \"arguments\"");
  if (Words && !all_of(*Words, std::mem_fn(&json::Value::getAsString)))
    return makeError("has \"arguments\" that are not in quotes");
  for (StringRef Key : {"directory", "file", Words ? "arguments" : "command"})
    Kept[Key] = std::move(Members[Key]);
  Entry = std::move(Kept);
  return Error::success();
}

Expected<std::vector<Command>> loadDatabase(StringRef File,
                                            std::vector<std::string> *LeftOut) {
  auto Fail = [&](const Twine &Why) { return makeError(File + ": " + Why); };
  Expected<json::Value> Root = readJsonFile(File, MaxKibibytes);
  if (!Root)
    return Fail(toString(Root.takeError()));
  if (!Root->getAsArray())
    return Fail("expected a list of commands, in [ ]");
  for (auto [Index, Entry] : enumerate(*Root->getAsArray()))
    if (Error Failure = trimEntry(Entry))
      return Fail("entry " + Twine(Index + 1) + " " +
                  toString(std::move(Failure)));
  // Clang's reader splits the commands. It is a YAML parser, which would take
  // half a file for a whole one, so it gets only what is known to be sound.
  std::string Sound = formatv("{0}", *Root), Problem;
  auto Entries = JSONCompilationDatabase::loadFromBuffer(
      Sound, Problem, JSONCommandLineSyntax::AutoDetect);
  if (!Entries)
    return Fail(Problem);

  std::string Folder = sys::path::parent_path(realPath(File)).str();
  std::vector<Command> Commands;
  for (Command &Compile : Entries->getAllCompileCommands()) {
    Compile.Directory = absolutePath(Compile.Directory, Folder);
    if (isSourceFile(Compile.Filename))
      Commands.push_back(std::move(Compile));
    else if (LeftOut)
      LeftOut->push_back(Compile.Filename);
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
  append_range(Arguments, std::array<std::string, 2>{"--", File.str()});
  return normalise({Folder, File, std::move(Arguments), ""});
}

} // namespace thinice
