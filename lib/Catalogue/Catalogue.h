// What is known about each compiler defect: config/defects.yaml, built in.

#ifndef THINICE_CATALOGUE_CATALOGUE_H
#define THINICE_CATALOGUE_CATALOGUE_H

#include "Catalogue/Releases.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace thinice {

/// The two checks that report on the analysis itself.
constexpr llvm::StringLiteral CrashCheck = "thinice-compiler-crash";
constexpr llvm::StringLiteral ConfigCheck = "thinice-config";

struct CheckInfo {
  std::string Name;
  std::string Summary;
};

/// A defect, or a fragile shape. config/defects.yaml explains the fields.
struct Entry {
  struct Variant {
    std::vector<std::string> When;
    Releases Affected;
  };

  std::string Id;
  std::string Check;
  bool IsShape = false;
  Releases Affected;
  std::vector<Variant> Variants;
  std::string Consequence;
  std::string Remark;
  std::string Cause;
  std::string Related;
  std::string Conditions;
  std::string Workaround;
  std::string Upstream;
  bool Silent = false;
  bool NeedsProfile = false;

  /// No release fails on it, so it is never more than a remark.
  bool isHarmless() const { return Consequence.empty(); }
  /// The releases that fail in the given circumstances.
  Releases affected(llvm::ArrayRef<std::string> Circumstances) const;
  /// The releases that fail in any circumstances.
  Releases everAffected() const;
};

class Catalogue {
public:
  static const Catalogue &get();

  /// The last release that was measured.
  unsigned newestRelease() const { return Newest; }
  llvm::ArrayRef<CheckInfo> checks() const { return Checks; }
  llvm::ArrayRef<Entry> entries() const { return Entries; }
  std::vector<llvm::StringRef> defectIds() const;
  const Entry *find(llvm::StringRef Id) const { return ById.lookup(Id); }
  /// For an id that thinice's own code names.
  const Entry &operator[](llvm::StringRef Id) const { return *ById.at(Id); }

private:
  Catalogue();

  unsigned Newest = 0;
  std::vector<CheckInfo> Checks;
  std::vector<Entry> Entries;
  llvm::StringMap<const Entry *> ById;
};

} // namespace thinice

#endif
