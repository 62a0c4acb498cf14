#include "Link/VersionScript.h"
#include "Link/LinkFlags.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace thinice {

static constexpr uint64_t MaxVersionScriptKibibytes = 16 << 10;

/// Empty at the end. A label keeps its colon, and a string its quotes.
static StringRef takeToken(StringRef &Text) {
  for (Text = Text.ltrim(); Text.starts_with("#") || Text.starts_with("/*");)
    Text = Text.split(Text.starts_with("#") ? "\n" : "*/").second.ltrim();
  size_t Length = std::max<size_t>(Text.find_first_of(" \t\r\n{};\"#"), 1);
  if (Text.starts_with("\""))
    Length = std::min(Text.find('"', 1), Text.size()) + 1;
  constexpr size_t LongestLabel = 80;
  // "local::f" is a name in C++.
  if (auto [Label, Rest] = Text.take_front(LongestLabel).split(':');
      is_contained({"global", "local"}, Label.rtrim()) &&
      !Rest.starts_with(":"))
    Length = Label.size() + 1;
  StringRef Token = Text.take_front(Length);
  Text = Text.substr(Length);
  return Token;
}

Error VersionScript::read(std::string Text, std::vector<Rule> &Into) {
  StringRef Script = Scripts.emplace_back(std::move(Text));
  unsigned Depth = 0;
  bool IsLocal = false, IsDemangled = false;
  for (StringRef Token; !(Token = takeToken(Script)).empty();) {
    if (Token == "{") {
      if (Depth++ == 0)
        ++Nodes;
    } else if (Token == "}") {
      IsLocal &= --Depth > 0;
      IsDemangled = false;
    } else if (Token.ends_with(":")) {
      IsLocal = Token.starts_with("local");
    } else if (Token == "extern") {
      IsDemangled = takeToken(Script) == "\"C++\"";
    } else if (Depth && Token != ";") {
      Rule &New = Into.emplace_back(
          Rule{Token.trim('"'), {}, IsLocal, IsDemangled, Nodes});
      if (!Token.starts_with("\"") &&
          Token.find_first_of("*?[") != StringRef::npos)
        if (Error Failure = GlobPattern::create(Token).moveInto(New.Pattern))
          return Failure;
    }
  }
  return Error::success();
}

Expected<VersionScript> VersionScript::of(ArrayRef<std::string> Line,
                                          StringRef Directory) {
  VersionScript Result;
  // Each file that \p Option names is read in the place of {0} in \p Form.
  auto ReadFiles = [&](StringRef Option, const char *Form,
                       std::vector<Rule> &Into) -> Error {
    for (StringRef Name : linkerValues(Line, Option)) {
      std::string Path = absolutePath(Name, Directory);
      Expected<std::string> Text = readText(Path, MaxVersionScriptKibibytes);
      if (Error Failure =
              Text ? Result.read(formatv(Form, *Text), Into) : Text.takeError())
        return createFileError(Path, std::move(Failure));
    }
    return Error::success();
  };
  for (auto [Option, Form, Into] :
       {std::tuple("version-script", "{0}", &Result.Versions),
        {"dynamic-list", "{0}", &Result.Listed},
        {"export-dynamic-symbol-list", "{0}", &Result.Listed},
        // Apple's is a bare list, and hides all else.
        {"exported_symbols_list", "{{ {0}\n}", &Result.Listed},
        {"exported_symbols_list", "{{ {0}\nlocal: *; }", &Result.Versions}})
    if (Error Failure = ReadFiles(Option, Form, *Into))
      return Failure;
  for (StringRef Pattern : linkerValues(Line, "export-dynamic-symbol"))
    if (Error Failure = Result.read(("{" + Pattern + "}").str(), Result.Listed))
      return Failure;
  return Result;
}

/// As in lld, an exact name wins over a pattern, and that over "*". Then the
/// later node wins, and within one "global".
const VersionScript::Rule *VersionScript::bestRule(ArrayRef<Rule> Among,
                                                   StringRef Symbol) {
  if (Among.empty())
    return nullptr;
  std::string Demangled = demangle(Symbol);
  auto Rank = [](const Rule &Any) {
    return std::tuple(!Any.Pattern, Any.Text != "*", Any.Node, !Any.IsLocal);
  };
  const Rule *Best = nullptr;
  for (const Rule &Next : Among)
    if (StringRef Name = Next.IsDemangled ? StringRef(Demangled) : Symbol;
        (Next.Pattern ? Next.Pattern->match(Name) : Next.Text == Name) &&
        (!Best || Rank(*Best) < Rank(Next)))
      Best = &Next;
  return Best;
}

bool VersionScript::hides(StringRef Symbol) const {
  const Rule *Best = bestRule(Versions, Symbol);
  return Best && Best->IsLocal;
}

bool VersionScript::lists(StringRef Symbol) const {
  return bestRule(Listed, Symbol) != nullptr;
}

} // namespace thinice
