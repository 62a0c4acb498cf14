#include "Lsp/Diagnostics.h"
#include "Catalogue/Catalogue.h"
#include "Support/Json.h"
#include "Support/Uri.h"
#include <set>

using namespace llvm;
using json::Array;
using json::Object;

namespace thinice {

static constexpr int WarningSeverity = 2;
static constexpr int InformationSeverity = 3;
static constexpr int HintSeverity = 4;

std::string Dialect::uriOf(const Place &At) const {
  return Uris.contains(At.File) ? Uris.lookup(At.File) : pathToUri(At.File);
}

Object Dialect::diagnostic(const Finding &Found) const {
  Array Related;
  for (const Note &Detail : Found.notes())
    Related.push_back(
        Object{{"location", Object{{"uri", uriOf(Detail.At)},
                                   {"range", rangeOf(Detail.At, Unit)}}},
               {"message", jsonText(Detail.Text)}});
  return Object{{"range", rangeOf(Found.At, Unit)},
                {"severity", Found.Level == Severity::Warning ? WarningSeverity
                                                              : HintSeverity},
                {"code", Found.Check},
                {"source", "thinice"},
                {"message", jsonText(Found.message())},
                {"relatedInformation", std::move(Related)}};
}

Array Dialect::diagnostics(const Report &Analysis) const {
  Array List;
  for (const Finding &Found : Analysis.Findings)
    List.push_back(diagnostic(Found));
  // No more than information: half-typed code ends up here too.
  for (const std::string &Problem :
       std::set(Analysis.Problems.begin(), Analysis.Problems.end()))
    List.push_back(Object{{"range", rangeOf(Place(), Unit)},
                          {"severity", InformationSeverity},
                          {"code", ConfigCheck},
                          {"source", "thinice"},
                          {"message", "not analysed: " + jsonText(Problem)}});
  return List;
}

Array Dialect::codeActions(const Report &Analysis,
                           const json::Value &Asked) const {
  std::vector<std::string> Kinds =
      jsonStrings(jsonAt(Asked, {"context", "only"}));
  if (!Kinds.empty() && !is_contained(Kinds, "quickfix") &&
      !is_contained(Kinds, ""))
    return {};
  auto Line = [&](StringRef End) {
    return jsonAt(Asked, {"range", End, "line"}).getAsInteger().value_or(0) + 1;
  };
  Array Actions;
  for (const Finding &Found : Analysis.Findings) {
    if (Found.Fix.empty() || Found.At.Line < Line("start") ||
        Found.At.Line > Line("end"))
      continue;
    Object Changes;
    for (const Edit &Change : Found.Fix)
      Changes.try_emplace(uriOf(Change.At), Array())
          .first->second.getAsArray()
          ->push_back(Object{{"range", rangeOf(Change.At, Unit)},
                             {"newText", jsonText(Change.Text)}});
    Object Edits{{"changes", std::move(Changes)}};
    std::string Title = jsonText(Found.FixTitle);
    if (TakesCodeActions)
      Actions.push_back(Object{{"title", Title},
                               {"kind", "quickfix"},
                               {"diagnostics", Array{diagnostic(Found)}},
                               {"edit", std::move(Edits)}});
    else // clangd applies any edit that is sent back to it in this way.
      Actions.push_back(Object{{"title", Title},
                               {"command", "clangd.applyFix"},
                               {"arguments", Array{std::move(Edits)}}});
  }
  return Actions;
}

} // namespace thinice
