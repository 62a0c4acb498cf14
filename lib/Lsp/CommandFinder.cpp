#include "Lsp/CommandFinder.h"
#include "Project/Database.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <yaml-cpp/yaml.h>

using namespace llvm;

namespace thinice {

using Words = std::vector<std::string>;

namespace {

/// The CompileFlags section of a fragment of clangd's configuration.
struct FlagEdits {
  /// Empty for the user's own file, whose paths are absolute.
  std::string Folder;
  Words Include, Exclude;
  Words Add, Remove;
  std::string Database;

  bool appliesTo(StringRef File) const {
    StringRef Path = Folder.empty() ? File : relativeTo(Folder, File);
    if (!Folder.empty() && Path == File)
      return false;
    auto Matches = [&](const std::string &Pattern) {
      return Regex("^(" + Pattern + ")$").match(Path);
    };
    return (Include.empty() || any_of(Include, Matches)) &&
           none_of(Exclude, Matches);
  }

  void apply(Command &Compile) const {
    Words &Arguments = Compile.CommandLine;
    for (StringRef Pattern : Remove) {
      bool IsPrefix = Pattern.consume_back("*");
      Arguments.erase(std::remove_if(Arguments.begin() + 1, Arguments.end(),
                                     [&](StringRef Word) {
                                       return IsPrefix
                                                  ? Word.starts_with(Pattern)
                                                  : Word == Pattern;
                                     }),
                      Arguments.end());
    }
    extendCommand(Compile, {}, Add);
  }
};

} // namespace

static Words wordsAt(const YAML::Node &Fragment, const char *Section,
                     const char *Key) {
  if (!Fragment.IsMap() || !Fragment[Section] || !Fragment[Section].IsMap())
    return {};
  const YAML::Node Value = Fragment[Section][Key];
  return Value && Value.IsScalar() ? Words{Value.Scalar()}
                                   : Value.as<Words>(Words());
}

/// clangd reports a file's mistakes itself.
static std::vector<FlagEdits> readFragments(const std::string &Path,
                                            StringRef Folder) {
  constexpr uint64_t MaxKibibytes = 256;
  std::string Text =
      expectedToOptional(readText(Path, MaxKibibytes)).value_or("");
  std::vector<FlagEdits> All;
  try {
    for (const YAML::Node &Fragment : YAML::LoadAll(Text)) {
      Words Database = wordsAt(Fragment, "CompileFlags", "CompilationDatabase");
      All.push_back({Folder.str(), wordsAt(Fragment, "If", "PathMatch"),
                     wordsAt(Fragment, "If", "PathExclude"),
                     wordsAt(Fragment, "CompileFlags", "Add"),
                     wordsAt(Fragment, "CompileFlags", "Remove"),
                     Database.empty() ? "" : Database.front()});
    }
  } catch (const YAML::Exception &) {
    return All;
  }
  return All;
}

/// In the order of application: outermost first, and the user's own last.
static std::vector<FlagEdits> readClangdFiles(StringRef Folder,
                                              FileWatcher Watch) {
  std::vector<FlagEdits> All;
  auto Prepend = [&](const std::string &Path, StringRef Base) {
    Watch(Path);
    std::vector<FlagEdits> Fragments = readFragments(Path, Base);
    All.insert(All.begin(), Fragments.begin(), Fragments.end());
  };
  if (SmallString<128> Home; sys::path::user_config_directory(Home))
    Prepend(absolutePath("clangd/config.yaml", Home), "");
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder))
    Prepend(absolutePath(".clangd", Folder), Folder);
  return All;
}

/// compile_commands.json or compile_flags.txt, if clangd would find one.
static std::optional<std::string> databaseFor(StringRef File,
                                              const ClangdSettings &Settings,
                                              ArrayRef<FlagEdits> Edits,
                                              FileWatcher Watch) {
  std::string Folder = Settings.DatabaseFolder;
  for (const FlagEdits &Fragment : Edits) {
    if (!Settings.DatabaseFolder.empty() || Fragment.Database.empty() ||
        !Fragment.appliesTo(File))
      continue;
    if (Fragment.Database == "None")
      return std::nullopt;
    Folder = Fragment.Database == "Ancestors"
                 ? ""
                 : absolutePath(Fragment.Database, Fragment.Folder);
  }
  if (!Folder.empty()) {
    std::string Flags = absolutePath("compile_flags.txt", Folder);
    std::string Entries = absolutePath("compile_commands.json", Folder);
    Watch(Flags);
    Watch(Entries);
    return sys::fs::exists(Entries) || !sys::fs::exists(Flags) ? Entries
                                                               : Flags;
  }
  StringRef Start = sys::path::parent_path(File);
  for (StringRef Above = Start; !Above.empty();
       Above = sys::path::parent_path(Above))
    for (StringRef Name :
         {"compile_commands.json", "build/compile_commands.json",
          "compile_flags.txt"}) {
      std::string Path = absolutePath(Name, Above);
      Watch(Path);
      if (sys::fs::exists(Path))
        return Path;
    }
  // Where clangd would guess, 'thinice check' may yet find one.
  std::optional<std::string> Found = findDatabase(Start);
  if (Found)
    Watch(*Found);
  return Found;
}

Expected<KnownCommands> findCommands(StringRef File,
                                     const ClangdSettings &Settings,
                                     FileWatcher Watch) {
  KnownCommands Known;
  StringRef Folder = sys::path::parent_path(File);
  std::vector<FlagEdits> Edits;
  if (Settings.ReadsConfigFiles)
    Edits = readClangdFiles(Folder, Watch);

  std::string Real = realPath(File);
  Command Fallback = commandWithFlags(File, Settings.FallbackFlags, Folder);
  if (auto Path = databaseFor(File, Settings, Edits, Watch)) {
    if (sys::path::extension(*Path) == ".txt") {
      std::string Problem;
      auto Fixed = clang::tooling::FixedCompilationDatabase::loadFromFile(
          *Path, Problem);
      if (!Fixed)
        return makeError(*Path + ": " + Problem);
      Fallback = normalise(Fixed->getCompileCommands(File).front());
    } else if (!Settings.PushedCommands.contains(Real)) {
      if (Error Failure = loadDatabase(*Path).moveInto(Known.All))
        return Failure;
    }
  }
  erase_if(Known.All, [&](const Command &Compile) {
    return Settings.PushedCommands.contains(sourceOf(Compile));
  });
  for (const auto &Pushed : Settings.PushedCommands)
    Known.All.push_back(normalise(Pushed.second));

  copy_if(Known.All, std::back_inserter(Known.Own),
          [&](const Command &Compile) { return sourceOf(Compile) == Real; });
  if (Known.Own.empty())
    Known.Own = {guessCommand(Known.All, File).value_or(Fallback)};
  for (std::vector<Command> *List : {&Known.All, &Known.Own})
    for (Command &Compile : *List)
      for (const FlagEdits &Fragment : Edits)
        if (Fragment.appliesTo(
                absolutePath(Compile.Filename, Compile.Directory)))
          Fragment.apply(Compile);
  return Known;
}

} // namespace thinice
