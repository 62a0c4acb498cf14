#include "Link/LinkFlags.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace thinice {

static constexpr unsigned DefaultLevel = 2, HighestLevel = 3;

SmallVector<StringRef> linkerWords(StringRef Word) {
  if (!Word.consume_front("-Wl,"))
    return {Word};
  SmallVector<StringRef> Parts;
  Word.split(Parts, ',');
  return Parts;
}

static SmallVector<StringRef> allLinkerWords(ArrayRef<std::string> Line) {
  SmallVector<StringRef> Words;
  for (StringRef Word : Line)
    if (Word != "-Xlinker")
      append_range(Words, linkerWords(Word));
  return Words;
}

SmallVector<StringRef> linkerValues(ArrayRef<std::string> Line,
                                    StringRef Name) {
  SmallVector<StringRef> Values;
  bool IsValue = false;
  for (StringRef Word : allLinkerWords(Line)) {
    auto [Option, Joined] = Word.split('=');
    if (std::exchange(IsValue, false))
      Values.push_back(Word);
    else if (!Option.starts_with("-") || Option.ltrim('-') != Name)
      continue;
    else if (Joined.empty())
      IsValue = true;
    else
      Values.push_back(Joined);
  }
  return Values;
}

bool isRelocatable(ArrayRef<std::string> Line) {
  return any_of(allLinkerWords(Line), [](StringRef Word) {
    return is_contained({"-r", "-relocatable", "--relocatable"}, Word);
  });
}

/// \p Word is spelt for ld.lld, gold, lld-link or ld64.lld.
static void readLinkerOption(StringRef Word, LinkOptions &Into) {
  std::string Lower = Word.lower();
  StringRef Option = StringRef(Lower).ltrim("-/");
  for (StringRef Prefix : {"lto-o", "plugin-opt=o", "opt:lldlto="})
    if (Option.starts_with(Prefix))
      to_integer(Option.drop_front(Prefix.size()), Into.LinkerLevel, 10);
  to_integer(Option.split("import-instr-limit=").second, Into.ImportLimit, 10);
  if (Option.starts_with("lto="))
    Into.ForcesRegularLTO = Option == "lto=full";
  if (Option.ends_with("whole-program-visibility"))
    Into.SeesWholeProgram = !Option.starts_with("no-");
  Into.ExportsSymbols |=
      Word == "-E" || Word == "-r" ||
      (Word.starts_with("-") &&
       is_contained({"shared", "dynamiclib", "dylib", "bundle", "rdynamic",
                     "export-dynamic", "export_dynamic", "export-all-symbols"},
                    Option));
}

LinkOptions withLinkFlags(LinkOptions Options, ArrayRef<std::string> Words) {
  StringRef Previous;
  for (StringRef Word : Words) {
    for (StringRef Part : linkerWords(Word))
      readLinkerOption(Part, Options);
    if (std::exchange(Previous, Word) == "-Xlinker")
      continue;
    if (Word == "-flto" || Word.starts_with("-flto=") || Word == "-fno-lto")
      Options.DriverUsesLTO = Word != "-fno-lto";
    else if (Word.consume_front("-O") && !to_integer(Word, Options.DriverLevel))
      Options.DriverLevel = StringSwitch<unsigned>(Word)
                                .Case("", 1)
                                .Case("g", 1)
                                .Case("s", DefaultLevel)
                                .Case("z", DefaultLevel)
                                .Case("fast", HighestLevel)
                                .Default(Options.DriverLevel);
  }
  return Options;
}

bool hidesArchive(ArrayRef<std::string> Words, StringRef FileName) {
  SmallVector<StringRef> Archives;
  for (StringRef List : linkerValues(Words, "exclude-libs"))
    SplitString(List, Archives, ",:");
  return is_contained(Archives, "ALL") || is_contained(Archives, FileName);
}

bool addNamedSymbols(ArrayRef<std::string> Line, StringRef Directory,
                     StringSet<> &Into) {
  constexpr uint64_t MaxListKibibytes = 16 << 10;
  auto AddWords = [&](StringRef Text) {
    SmallVector<StringRef> Words;
    SplitString(Text, Words, " \t\r\n=,:;{}()\"");
    Into.insert(Words.begin(), Words.end());
  };
  bool HasList = false, IsList = false;
  for (StringRef Part : allLinkerWords(Line)) {
    AddWords(Part);
    auto [Name, File] = Part.split(Part.contains('=') ? '=' : ':');
    bool IsOption =
        is_contained({"t", "script", "def"}, Name.ltrim("-/").lower());
    if (!IsOption)
      File = IsList || Part.ends_with(".def") ? Part
             : Part.starts_with("-T")         ? Part.drop_front(2)
                                              : "";
    IsList = IsOption && File.empty();
    HasList |= !File.empty();
    if (!File.empty())
      AddWords(textOrNothing(absolutePath(File, Directory), MaxListKibibytes));
  }
  return HasList;
}

void setOption(StringRef Name, unsigned Value) {
  if (cl::Option *Option = cl::getRegisteredOptions().lookup(Name))
    Option->addOccurrence(0, Name, utostr(Value));
}

unsigned levelOf(const LinkOptions &Options, const Triple &Target) {
  unsigned Level = Options.LinkerLevel;
  // The drivers for Microsoft's and Apple's systems do not pass their level on.
  if (Level == LinkOptions::Unset && Options.DriverUsesLTO &&
      !Target.isWindowsMSVCEnvironment() && !Target.isOSDarwin())
    Level = Options.DriverLevel;
  return Level == LinkOptions::Unset ? DefaultLevel
                                     : std::min(Level, HighestLevel);
}

unsigned levelOf(ArrayRef<LinkOptions> Links, const Triple &Target) {
  unsigned Highest = 0;
  for (const LinkOptions &Link : Links)
    Highest = std::max(Highest, levelOf(Link, Target));
  return Highest;
}

std::vector<LinkOptions> linksOfBuild(ArrayRef<LinkOptions> Known,
                                      ArrayRef<std::string> BuildFlags,
                                      ArrayRef<std::string> Compile) {
  std::vector<LinkOptions> Links;
  for (const LinkOptions &Link : Known)
    Links.push_back(withLinkFlags(Link, BuildFlags));
  if (!Links.empty())
    return Links;
  // A link that is not given the compile's level has the default, and that can
  // do whatever a lower one does.
  LinkOptions Presumed = withLinkFlags({}, Compile);
  Presumed.DriverLevel = std::max(Presumed.DriverLevel, DefaultLevel);
  return {Presumed};
}

} // namespace thinice
