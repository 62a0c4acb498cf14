#include "Link/BuildFiles.h"
#include "Link/LinkFlags.h"
#include "Process/Subprocess.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "Support/Folders.h"
#include "Support/Json.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include <map>

using namespace llvm;

namespace thinice {

static constexpr uint64_t MaxScriptKibibytes = 64 << 10;
static constexpr StringLiteral TargetList = "CMakeFiles/TargetDirectories.txt";

std::string buildFolderOf(StringRef Directory) {
  if (sys::fs::exists(absolutePath("build.ninja", Directory)))
    return Directory.str();
  std::optional<std::string> List = findUpwards(Directory, {TargetList});
  return List ? sys::path::parent_path(sys::path::parent_path(*List)).str()
              : "";
}

static bool isObjectFile(StringRef Path) {
  return Path.ends_with(".o") || Path.ends_with_insensitive(".obj");
}

static bool isArchive(StringRef Path) {
  return Path.ends_with(".a") || Path.ends_with_insensitive(".lib");
}

static bool isSharedLibrary(StringRef Path) {
  return Path.ends_with(".so") || Path.ends_with(".dylib") ||
         sys::path::filename(Path).contains(".so.");
}

/// The folders that the driver would have the linker search, given \p Flags.
static Words systemFolders(ArrayRef<std::string> Flags) {
  clang::SourceManagerForFile Scratch("scratch", "");
  clang::DiagnosticsEngine &Unheard = Scratch.get().getDiagnostics();
  Unheard.setSuppressAllDiagnostics(true);
  clang::driver::Driver Driver("clang", sys::getDefaultTargetTriple(), Unheard);
  std::vector<const char *> Arguments{"clang"};
  for (const std::string &Flag : Flags)
    Arguments.push_back(Flag.c_str());
  std::unique_ptr<clang::driver::Compilation> Planned(
      Driver.BuildCompilation(Arguments));
  const auto &Folders = Planned->getDefaultToolChain().getFilePaths();
  return {Folders.begin(), Folders.end()};
}

/// What follows \p Name in an option of Microsoft's linker. Empty for others.
static StringRef valueOfMSVCOption(StringRef Word, StringRef Name) {
  bool Matches = (Word.consume_front("/") || Word.consume_front("-")) &&
                 Word.consume_front_insensitive(Name);
  return Matches ? Word : "";
}

namespace {

/// Takes all the commands of a build, and finds its archives and links.
class BuildSteps {
public:
  /// \p Script is shell commands, joined with &&.
  void add(StringRef Script, StringRef Directory) {
    Words Line;
    for (std::string &Word : splitWords(Script))
      if (Word == "&&")
        addStep(std::exchange(Line, {}), Directory);
      else if (StringRef(Word).starts_with("@"))
        append_range(Line, splitWords(textOrNothing(
                               absolutePath(Word.substr(1), Directory),
                               MaxScriptKibibytes)));
      else
        Line.push_back(std::move(Word));
    addStep(std::move(Line), Directory);
  }

  std::vector<LinkCommand> finish() {
    for (LinkCommand &Link : Links)
      takeInputs(Link);
    erase_if(Links, [](const LinkCommand &Link) {
      return all_of(Link.Inputs, std::mem_fn(&Object::IsOfLibrary));
    });
    StringMap<std::vector<Object>> ByOutput;
    // The object of a relocatable link is native, like any other on disk.
    for (const LinkCommand &Link : Links)
      if (!isRelocatable(Link.Line))
        ByOutput[Link.Output] = Link.Inputs;
    for (LinkCommand &Link : Links)
      for (const Object &Input : std::exchange(Link.Inputs, {})) {
        auto Library = ByOutput.find(Input.Path);
        if (Library == ByOutput.end())
          Link.Inputs.push_back(Input);
        else
          for (const Object &Part : Library->second)
            if (!Part.Mode.IsShared)
              Link.Inputs.push_back({Part.Path, Input.Mode, true});
      }
    return std::move(Links);
  }

private:
  using Object = LinkCommand::Object;

  /// Takes the words that name the output out of \p Line.
  static std::string takeOutput(Words &Line) {
    for (auto Word = Line.begin(); Word != Line.end(); ++Word) {
      bool IsSeparate = *Word == "-o" && Word + 1 != Line.end();
      std::string Output =
          IsSeparate ? Word[1] : valueOfMSVCOption(*Word, "out:").str();
      if (!Output.empty()) {
        Line.erase(Word, Word + 1 + IsSeparate);
        return Output;
      }
    }
    // As ar takes it.
    auto Archive = find_if(Line, isArchive);
    return Archive == Line.end() ? "" : *Archive;
  }

  void addStep(Words Line, StringRef Directory) {
    if (is_contained(Line, "-c") || is_contained(Line, "/c"))
      return;
    // CMake wraps Microsoft's linker in a command of its own.
    if (auto End = find(Line, "--"); End != Line.end())
      Line.erase(Line.begin(), End + 1);
    std::string Written = takeOutput(Line);
    if (Written.empty())
      return;
    std::string Output = realPath(Written, Directory);
    if (isArchive(Written)) {
      for (StringRef Member : make_filter_range(Line, isObjectFile))
        Archives[Output].push_back(realPath(Member, Directory));
    } else if (Outputs.insert(Output).second) {
      Links.push_back({Output, Directory.str(), std::move(Line)});
    }
  }

  bool isMade(StringRef Path) const {
    return Outputs.contains(Path) || Archives.contains(Path);
  }

  /// The shared library or archive that -l finds.
  std::string findLibrary(StringRef Name, const LinkCommand &Link) {
    Words Folders, ForDriver;
    for (StringRef Word : Link.Line)
      if (Word.consume_front("-L"))
        Folders.push_back(Word.str());
      else if (Word.starts_with("--target=") || Word.starts_with("--sysroot="))
        ForDriver.push_back(Word.str());
    auto [System, IsNew] = SystemFolders.try_emplace(ForDriver);
    if (IsNew)
      System->second = systemFolders(ForDriver);
    append_range(Folders, System->second);
    for (StringRef Folder : Folders)
      for (StringRef Extension : {".so", ".dylib", ".a"})
        if (std::string Path = realPath(
                (Folder + "/lib" + Name + Extension).str(), Link.Directory);
            isMade(Path) || sys::fs::exists(Path))
          return Path;
    return "";
  }

  /// Adds what \p Word stands for. True if the build's objects replace it.
  /// \p IsPlainWord: it cannot be the value of an option.
  bool addInput(StringRef Word, bool IsWhole, bool IsPlainWord,
                LinkCommand &Link) {
    if (StringRef Name = valueOfMSVCOption(Word, "wholearchive:");
        !Name.empty())
      return addInput(Name, /*IsWhole=*/true, IsPlainWord, Link);
    std::string Path;
    if (Word.consume_front("-l"))
      Path = findLibrary(Word, Link);
    else if (!Word.starts_with("-") &&
             (isObjectFile(Word) || isArchive(Word) || isSharedLibrary(Word)))
      Path = realPath(Word, Link.Directory);
    if (Path.empty() || Path == Link.Output)
      return false;
    if (isObjectFile(Path)) {
      Link.Inputs.push_back({std::move(Path), {}});
      return true;
    }
    InputMode Mode{!IsWhole, hidesArchive(Link.Line, sys::path::filename(Path)),
                   !isArchive(Path)};
    if (auto Archive = Archives.find(Path); Archive != Archives.end()) {
      for (const std::string &Member : Archive->second)
        Link.Inputs.push_back({Member, Mode});
      return true;
    }
    // On Windows, one that is not here is as a rule an import library.
    if (isMade(Path) || sys::fs::exists(Path) ||
        (IsPlainWord && !Word.ends_with_insensitive(".lib") &&
         !Word.ends_with(".dll.a")))
      Link.Inputs.push_back({std::move(Path), Mode, /*IsOfLibrary=*/true});
    return false;
  }

  void takeInputs(LinkCommand &Link) {
    Words Rest;
    bool IsWhole = false;
    StringRef Previous;
    for (const std::string &Word : Link.Line) {
      bool IsInput = false;
      for (StringRef Part : linkerWords(Word)) {
        if (Part.ends_with("-whole-archive") || Part == "-all_load")
          IsWhole = !Part.contains("-no-");
        IsInput |= addInput(Part, IsWhole || Previous == "-force_load",
                            Part == Word && !Previous.ends_with("name") &&
                                Previous != "-Xlinker",
                            Link);
        Previous = Part;
      }
      if (!IsInput)
        Rest.push_back(Word);
    }
    Link.Line = std::move(Rest);
  }

  std::vector<LinkCommand> Links;
  StringSet<> Outputs;
  StringMap<Words> Archives;
  std::map<Words, Words> SystemFolders;
};

} // namespace

/// With a tool named, ninja only reads its files and prints.
static Error askNinja(const std::string &File, const std::string &Folder,
                      BuildSteps &Steps) {
  ChildResult Answer = runProgram({"ninja", "-f", File, "-t", "compdb", "-x"},
                                  std::chrono::minutes(1), Folder);
  StringRef Text = Answer.Output;
  if (!Answer.succeeded())
    return makeError("ninja " + Answer.describeEnd() +
                     (Text.empty() ? "" : ": ") + Text.split('\n').first);
  // Warnings may come first.
  Expected<json::Value> List = parseJson(Text.substr(Text.find("[\n")));
  if (!List)
    return List.takeError();
  if (const json::Array *Edges = List->getAsArray())
    for (const json::Value &Edge : *Edges)
      Steps.add(jsonAt(Edge, {"command"}).getAsString().value_or(""), Folder);
  return Error::success();
}

static void readCMakeScripts(StringRef Folder, BuildSteps &Steps) {
  std::string Targets =
      textOrNothing(absolutePath(TargetList, Folder), MaxScriptKibibytes);
  for (StringRef Target : split(Targets, '\n')) {
    Target = Target.rtrim('\r');
    if (Target.empty())
      continue;
    std::string Script =
        textOrNothing(absolutePath("link.txt", Target), MaxScriptKibibytes);
    for (StringRef Line : split(Script, '\n'))
      Steps.add(Line, sys::path::parent_path(sys::path::parent_path(Target)));
  }
}

Expected<std::vector<LinkCommand>>
readLinkCommands(const std::string &BuildFolder) {
  BuildSteps Steps;
  // With several configurations, CMake writes a file for each.
  for (const std::string &File : entriesOf(BuildFolder))
    if (StringRef Name = sys::path::filename(File);
        Name == "build.ninja" ||
        (Name.starts_with("build-") && Name.ends_with(".ninja")))
      if (Error Failure = askNinja(Name.str(), BuildFolder, Steps))
        return Failure;
  readCMakeScripts(BuildFolder, Steps);
  return Steps.finish();
}

} // namespace thinice
