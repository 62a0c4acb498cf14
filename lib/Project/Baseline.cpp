#include "Project/Baseline.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace thinice {

static constexpr int64_t FormatVersion = 1;
static constexpr uint64_t MaxKibibytes = 64 << 10;
static constexpr StringLiteral Keys[] = {"check", "defect",   "outcome",
                                         "file",  "function", "text"};

Identity identityOf(const Finding &Found, StringRef Folder) {
  // Spacing and a comment at the end can change freely.
  StringRef Code = StringRef(Found.At.LineText).split("//").first;
  Code.consume_front("\xEF\xBB\xBF");
  std::string Text = Code.str();
  erase_if(Text, isSpace);
  return {Found.Check,
          Found.Id,
          Found.outcome().str(),
          jsonText(std::filesystem::path(Found.At.File)
                       .lexically_relative(Folder.str())
                       .string()),
          jsonText(Found.Function),
          jsonText(Text)};
}

static std::string folderOf(StringRef Path) {
  return realPath(sys::path::parent_path(absolutePath(Path)));
}

Expected<Baseline> Baseline::load(StringRef Path) {
  auto Fail = [&](const Twine &Why) { return makeError(Path + ": " + Why); };
  Expected<std::string> Text = readText(Path, MaxKibibytes);
  if (!Text)
    return Fail(toString(Text.takeError()));
  Expected<json::Value> Root = parseJson(*Text);
  if (!Root)
    return Fail("not valid JSON: " + toString(Root.takeError()) +
                "; make a baseline with --write-baseline");
  std::optional<int64_t> Version = jsonAt(*Root, {"version"}).getAsInteger();
  const json::Array *Entries = jsonAt(*Root, {"accepted"}).getAsArray();
  if (Version > FormatVersion)
    return Fail("its format, version " + Twine(*Version) +
                ", needs a newer thinice");
  if (Version != FormatVersion || !Entries)
    return Fail("expected \"version\": 1 and a list named \"accepted\"; make a "
                "baseline with --write-baseline");

  Baseline Result;
  Result.Folder = folderOf(Path);
  for (auto [Number, Entry] : enumerate(*Entries)) {
    Identity Accepted;
    for (auto [Key, Part] : zip(Keys, Accepted)) {
      std::optional<StringRef> Value = jsonAt(Entry, {Key}).getAsString();
      if (!Value)
        return Fail("entry " + Twine(Number + 1) + " has no \"" + Key + "\"");
      Part = *Value;
    }
    ++Result.Unused[Accepted];
  }
  return Result;
}

Error Baseline::write(StringRef Path, ArrayRef<Finding> Findings) {
  std::vector<Identity> Entries;
  for (const Finding &Found : Findings)
    Entries.push_back(identityOf(Found, folderOf(Path)));
  sort(Entries);
  return writeToOutput(Path, [&](raw_ostream &Out) {
    json::OStream Json(Out, 2);
    Json.object([&] {
      Json.attribute("version", FormatVersion);
      Json.attributeArray("accepted", [&] {
        for (const Identity &Entry : Entries)
          Json.object([&] {
            for (auto [Key, Part] : zip(Keys, Entry))
              Json.attribute(Key, Part);
          });
      });
    });
    Out << '\n';
    return Error::success();
  });
}

bool Baseline::accept(const Finding &Found) {
  unsigned &Left = Unused[identityOf(Found, Folder)];
  if (!Left)
    return false;
  --Left;
  return true;
}

} // namespace thinice
