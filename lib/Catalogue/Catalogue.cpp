#include "Catalogue/Catalogue.h"
#include "llvm/ADT/STLExtras.h"
#include <yaml-cpp/yaml.h>

using namespace llvm;

namespace thinice {

static constexpr const char *CatalogueText =
#include "defects.yaml.inc"
    ;

Releases Entry::affected(ArrayRef<std::string> Circumstances) const {
  auto Holds = [&](const std::string &Condition) {
    return is_contained(Circumstances, Condition);
  };
  for (const Variant &Special : Variants)
    if (all_of(Special.When, Holds))
      return Special.Affected;
  return Affected;
}

Releases Entry::everAffected() const {
  Releases Result = Affected;
  for (const Variant &Special : Variants)
    Result = Result | Special.Affected;
  return Result;
}

static Releases readReleases(const YAML::Node &Owner) {
  return cantFail(Releases::parse(Owner["clang"].as<std::string>("all")));
}

static Entry readEntry(const YAML::Node &Node, bool IsShape) {
  auto Text = [&](const char *Key) { return Node[Key].as<std::string>(""); };
  Entry Result;
  Result.Id = Text("id");
  Result.Check = Text("check");
  Result.IsShape = IsShape;
  Result.Affected = readReleases(Node);
  for (const YAML::Node &Special : Node["variants"])
    Result.Variants.push_back({Special["when"].as<std::vector<std::string>>(),
                               readReleases(Special)});
  Result.Consequence = Text("consequence");
  Result.Remark = Text("remark");
  Result.Cause = Text("cause");
  Result.Related = Text("related");
  Result.Conditions = Text("conditions");
  Result.Workaround = Text("workaround");
  Result.Upstream = Text("upstream");
  Result.Silent = Node["silent"].as<bool>(false);
  Result.NeedsProfile = Node["needs-profile"].as<bool>(false);
  return Result;
}

Catalogue::Catalogue() {
  const YAML::Node Root = YAML::Load(CatalogueText);
  Newest = Root["newest"].as<unsigned>();
  for (const auto &Check : Root["checks"])
    Checks.push_back(
        {Check.first.as<std::string>(), Check.second.as<std::string>()});
  for (const YAML::Node &Defect : Root["defects"])
    Entries.push_back(readEntry(Defect, /*IsShape=*/false));
  for (const YAML::Node &Shape : Root["shapes"])
    Entries.push_back(readEntry(Shape, /*IsShape=*/true));
  for (const Entry &Known : Entries)
    ById[Known.Id] = &Known;
}

const Catalogue &Catalogue::get() {
  static const Catalogue BuiltIn;
  return BuiltIn;
}

std::vector<StringRef> Catalogue::defectIds() const {
  std::vector<StringRef> Ids;
  for (const Entry &Known : Entries)
    if (!Known.IsShape)
      Ids.emplace_back(Known.Id);
  return Ids;
}

} // namespace thinice
