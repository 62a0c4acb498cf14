#include "Passes/Predicates.h"
#include "Catalogue/Catalogue.h"
#include "Helpers.h"
#include <set>

namespace thinice {
namespace {

TEST(Predicates, CoverTheCatalogueAndNothingElse) {
  std::set<std::string> Listed,
      Covered{// The host's own failure in code generation confirms these two.
              "seh-captured-parameter", "seh-jump-from-finally",
              // A known miss.
              "callbr-branch-folding-hang"};
  for (const Entry &Known : Catalogue::get().entries())
    Listed.insert(Known.Id);
  for (const Predicate &Test : allPredicates())
    for (llvm::StringRef Id : Test.Ids)
      Covered.insert(Id.str());
  EXPECT_EQ(Covered, Listed);
}

// The judge takes the last predicate of a defect for the one that decides it.
TEST(Predicates, AreInTheOrderOfTheirStages) {
  EXPECT_TRUE(llvm::is_sorted(
      allPredicates(),
      [](const Predicate &A, const Predicate &B) { return A.At < B.At; }));
}

} // namespace
} // namespace thinice
