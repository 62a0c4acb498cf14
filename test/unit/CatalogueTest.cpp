#include "Catalogue/Catalogue.h"
#include "Helpers.h"
#include <set>

namespace thinice {
namespace {

/// The page of \p Check, or "" if there is none.
std::string pageOf(llvm::StringRef Check) {
  Check.consume_front("thinice-");
  return llvm::expectedToOptional(
             readText(
                 (THINICE_SOURCE_DIR "/docs/checks/" + Check + ".md").str(),
                 1024))
      .value_or("");
}

TEST(Catalogue, FindsEachEntryByItsOwnId) {
  ASSERT_FALSE(Catalogue::get().entries().empty());
  for (const Entry &Known : Catalogue::get().entries())
    EXPECT_EQ(Catalogue::get().find(Known.Id), &Known) << Known.Id;
  EXPECT_EQ(Catalogue::get().find("no-such-defect"), nullptr);
}

TEST(Catalogue, EntriesAndChecksNameEachOther) {
  std::set<std::string> Listed, Used{CrashCheck.str(), ConfigCheck.str()};
  for (const CheckInfo &Check : Catalogue::get().checks())
    Listed.insert(Check.Name);
  for (const Entry &Known : Catalogue::get().entries())
    Used.insert(Known.Check);
  EXPECT_EQ(Listed, Used);
}

TEST(Catalogue, EachEntryHasWhatItsMessagesNeed) {
  for (const Entry &Known : Catalogue::get().entries()) {
    SCOPED_TRACE(Known.Id);
    EXPECT_NE(Known.Conditions, "");
    EXPECT_FALSE(Known.Affected.empty());
    EXPECT_NE(Known.isHarmless() ? Known.Remark : Known.Workaround, "");
    EXPECT_EQ(Known.Cause.empty(), Known.IsShape);
    EXPECT_TRUE(Known.isHarmless() || !Known.IsShape);
  }
}

TEST(Catalogue, ADefectOfTheNewestReleaseIsOpen) {
  unsigned Newest = Catalogue::get().newestRelease();
  for (const Entry &Known : Catalogue::get().entries())
    EXPECT_EQ(Known.everAffected().contains(Newest),
              Known.everAffected().contains(Newest + 1))
        << Known.Id;
}

TEST(Catalogue, AVariantNeedsAllItsCircumstances) {
  const Entry &Crash = Catalogue::get()["lsr-catchswitch"];
  EXPECT_EQ(Crash.affected({"O1"}), releases("13"));
  EXPECT_EQ(Crash.affected({"O2", "old-inliner"}), releases("9-12"));
  EXPECT_TRUE(Crash.affected({"old-inliner", "O1"}).empty());
}

TEST(Catalogue, AVariantCanWidenTheRange) {
  const Entry &Taken = Catalogue::get()["callbr-output-taken"];
  EXPECT_EQ(Taken.affected({"O0"}), releases("11-16"));
  EXPECT_EQ(Taken.affected({"early-reload", "O0"}), releases("11-20"));
  EXPECT_EQ(Taken.everAffected(), releases("11-20"));
}

TEST(Catalogue, NoVariantHidesALaterOne) {
  for (const Entry &Known : Catalogue::get().entries())
    for (const Entry::Variant &Special : Known.Variants)
      EXPECT_EQ(Known.affected(Special.When), Special.Affected) << Known.Id;
}

TEST(Catalogue, EachDefectHasASectionOnThePageOfItsCheck) {
  for (llvm::StringRef Id : Catalogue::get().defectIds()) {
    const Entry &Defect = Catalogue::get()[Id];
    std::string Page = pageOf(Defect.Check);
    EXPECT_EQ(Page.find("# " + Defect.Check + "\n"), 0U) << Defect.Check;
    EXPECT_NE(Page.find("\n## " + Defect.Id + "\n"), Page.npos) << Defect.Id;
  }
}

} // namespace
} // namespace thinice
