#include "Miscompile/Recipe.h"
#include "Command/CompilerName.h"
#include "Command/Flags.h"
#include "Command/ImpliedTarget.h"
#include "Crash/CrashCommand.h"
#include "Database/Database.h"
#include "Link/BuildFiles.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thinice {

/// Other releases are run as plain "clang", so the name's meaning is spelt out.
static void nameDriverMode(Command &Run) {
  if (isMSVCStyle(Run.CommandLine))
    extendCommand(Run, {"--driver-mode=cl"}, {});
  else if (StringRef(plainName(Run.CommandLine.front())).ends_with("++"))
    extendCommand(Run, {"--driver-mode=g++"}, {});
}

/// Takes out the linker's options that would write into the user's build.
static void dropLinkerOutputs(Words &Line) {
  bool IsValue = false;
  auto NamesOutput = [&](StringRef Word) {
    StringRef Name = Word.ltrim('-').split('=').first;
    bool Writes = is_contained(
        {"Map", "dependency-file", "out-implib", "thinlto-cache-dir"}, Name);
    return std::exchange(IsValue, Writes && !Word.contains('=')) || Writes;
  };
  editFlags(Line, [&](Flag &F) {
    if (!F.is(options::OPT_Wl_COMMA, options::OPT_Xlinker))
      return;
    F.Words.clear();
    for (const std::string &Word : F.Values)
      if (!NamesOutput(Word))
        F.Words.insert(F.Words.end(), {"-Xlinker", Word});
  });
}

/// Puts the marker in the place of the inputs that the units make.
static Command linkOf(Command Link, function_ref<bool(StringRef)> IsRebuilt) {
  using namespace options;
  dropLaunchers(Link.CommandLine);
  expandResponseFiles(Link, isMSVCStyle(Link.CommandLine));
  addImpliedTarget(Link);
  Link.CommandLine = withoutOutputs(Link.CommandLine);
  dropLinkerOutputs(Link.CommandLine);
  bool IsMarked = false;
  editFlags(Link.CommandLine, [&](Flag &F) {
    if (F.is(OPT_INPUT, OPT__SLASH_Tc, OPT__SLASH_Tp) && IsRebuilt(F.value()))
      F.Words.assign(!std::exchange(IsMarked, true),
                     Recipe::ObjectsMarker.str());
    else if (F.is(OPT_x, OPT__SLASH_TC, OPT__SLASH_TP, OPT__DASH_DASH))
      F.Words.clear();
  });
  nameDriverMode(Link);
  return Link;
}

Expected<Recipe> Recipe::fromCommand(Words Line) {
  Recipe Result;
  if (Error Failure = commandsFromCommandLine(Line).moveInto(Result.Units))
    return Failure;
  if (Line.size() == 1)
    Line = splitWords(Line.front());
  if (Line.size() > 3 && Line[0] == "cd" && Line[2] == "&&")
    Line.erase(Line.begin(), Line.begin() + 3);
  if (is_contained(Line, "&&"))
    return makeError("give one command, which compiles and links");
  Result.Link = linkOf({Result.Units.front().Directory, "", Line, ""},
                       [&](StringRef Input) {
                         return any_of(Result.Units, [&](const Command &Unit) {
                           return Unit.Filename == Input;
                         });
                       });
  if (lastFlag(flagsOf(Result.Link.CommandLine), options::OPT_Action_Group))
    return makeError("the command does not link; give one that builds the "
                     "whole program from its sources");
  for (Command &Unit : Result.Units)
    nameDriverMode(Unit);
  return Result;
}

static Expected<LinkCommand> findLink(const std::string &Folder,
                                      StringRef Name) {
  Expected<std::vector<LinkCommand>> Links = readLinkCommands(Folder);
  if (!Links)
    return Links.takeError();
  Words All, Named;
  LinkCommand Found;
  for (const LinkCommand &Link : *Links) {
    if (is_contained(Link.Line, "-shared"))
      continue;
    All.push_back(relativeTo(Folder, Link.Output).str());
    if (Link.Output == realPath(Name, Folder) || Link.Output == realPath(Name))
      return Link;
    if (sys::path::stem(Link.Output) == Name ||
        sys::path::filename(Link.Output) == Name) {
      Named.push_back(All.back());
      Found = Link;
    }
  }
  if (Named.size() == 1)
    return Found;
  return makeError("--program must name one of these: " +
                   join(Named.empty() ? All : Named, ", "));
}

Expected<Recipe> Recipe::fromBuild(StringRef Path, StringRef Name) {
  using namespace options;
  std::string File = realPath(databaseFile(Path));
  Expected<std::vector<Command>> Commands = loadDatabase(File);
  if (!Commands)
    return Commands.takeError();
  std::string Folder = buildFolderOf(sys::path::parent_path(File));
  if (Folder.empty())
    return makeError("only the links of CMake, Meson and Ninja can be read; "
                     "give the command that builds the program after --");
  Expected<LinkCommand> Link = findLink(realPath(Folder), Name);
  if (!Link)
    return Link.takeError();
  if (StringRef(plainName(Link->Line.front())).ends_with("link"))
    return makeError("the build links without the compiler's driver; give a "
                     "command that builds the program after --");
  StringMap<const Command *> ByObject;
  for (const Command &Compile : *Commands) {
    std::vector<Flag> Flags = flagsOf(Compile.CommandLine);
    const Flag *Output = lastFlag(Flags, OPT_o, OPT__SLASH_Fo);
    ByObject[realPath(Output ? Output->value() : StringRef(Compile.Output),
                      Compile.Directory)] = &Compile;
  }

  // An object of another language is taken as the build has left it.
  Recipe Result;
  Words Inputs{ObjectsMarker.str()};
  StringSet<> Seen;
  for (const LinkCommand::Object &Object : Link->Inputs) {
    if (Object.IsOfLibrary || !Seen.insert(Object.Path).second)
      continue;
    const Command *Compile = ByObject.lookup(Object.Path);
    if (!Compile) {
      Inputs.push_back(Object.Path);
      continue;
    }
    if (Object.Mode.IsLazy)
      Result.LazyUnits.insert(Result.Units.size());
    nameDriverMode(Result.Units.emplace_back(*Compile));
  }
  if (Result.Units.empty())
    return makeError("the database has none of the sources of " + Name);
  // The program is built elsewhere, and must still find its libraries.
  for (std::string &Word : Link->Line) {
    SmallVector<StringRef> Pieces;
    StringRef(Word).split(Pieces, "$ORIGIN");
    Word = join(Pieces, sys::path::parent_path(Link->Output));
  }
  Result.Link = linkOf({Link->Directory, "", Link->Line, ""},
                       [](StringRef) { return false; });
  extendCommand(Result.Link, Inputs, {});
  return Result;
}

bool Recipe::usesLTO() const {
  return any_of(Units, [](const Command &Unit) {
    using namespace options;
    std::vector<Flag> Flags = flagsOf(Unit.CommandLine);
    const Flag *Last = lastFlag(Flags, OPT_flto_EQ, OPT_fno_lto);
    return Last && Last->is(OPT_flto_EQ);
  });
}

} // namespace thinice
