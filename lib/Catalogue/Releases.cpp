#include "Catalogue/Releases.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

namespace thinice {

static std::optional<unsigned> parseMajor(StringRef Text) {
  constexpr size_t MaxDigits = 4; // VersionTuple does not notice an overflow.
  Text = Text.trim();
  VersionTuple Version;
  if (Text.split('.').first.size() > MaxDigits || Version.tryParse(Text))
    return std::nullopt;
  return Version.getMajor();
}

Expected<Releases> Releases::parseSpan(StringRef Text) {
  if (Text == "all")
    return all();
  if (Text == "none")
    return Releases();
  StringRef Rest = Text;
  bool Open = Rest.consume_back("+");
  bool IsRange = !Open && Rest.contains('-');
  std::optional<unsigned> First =
      parseMajor(IsRange ? Rest.split('-').first : Rest);
  std::optional<unsigned> Last =
      IsRange ? parseMajor(Rest.split('-').second) : First;
  if (!First || !Last || *First >= Future || *Last >= Future)
    return makeError("'" + Text +
                     "' is not a clang release or range; write 14, 14.0.6, "
                     "14-22, 15+ or a list of these");
  if (*First > *Last)
    return makeError("the range '" + Text + "' runs backwards; write " +
                     Twine(*Last) + "-" + Twine(*First));
  if (!Open && *Last < Oldest)
    return makeError("'" + Text + "' is too old; thinice knows clang " +
                     Twine(Oldest) + " and later");
  return span(std::max(*First, Oldest), Open ? Future : *Last);
}

Expected<Releases> Releases::parse(StringRef Text) {
  SmallVector<StringRef> Spans;
  Text.split(Spans, ',');
  Releases Result;
  for (StringRef Span : Spans) {
    Expected<Releases> Parsed = parseSpan(Span.trim());
    if (!Parsed)
      return Parsed;
    Result = Result | *Parsed;
  }
  return Result;
}

unsigned Releases::newest() const { return Bits ? bit_width(Bits) - 1 : 0; }

std::string Releases::str() const {
  SmallVector<std::string> Spans;
  for (unsigned First = 0; First <= Future; ++First) {
    if (!contains(First))
      continue;
    unsigned Last = First;
    while (contains(Last + 1))
      ++Last;
    Spans.push_back(utostr(First) + (Last == Future  ? "+"
                                     : Last == First ? ""
                                                     : "-" + utostr(Last)));
    First = Last;
  }
  if (Spans.empty())
    return "none";
  std::string Final = Spans.pop_back_val();
  return Spans.empty() ? Final : join(Spans, ", ") + " and " + Final;
}

} // namespace thinice
