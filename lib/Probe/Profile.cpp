#include "Probe/Profile.h"
#include "llvm/IR/Function.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/ProfileData/ProfileCommon.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace thinice {

InstrumentationProfile::InstrumentationProfile(StringRef Path) {
  if (Path.empty())
    return;
  if (Error Failure =
          IndexedInstrProfReader::create(Path, *vfs::getRealFileSystem())
              .moveInto(Reader))
    Problem = toString(std::move(Failure));
}

InstrumentationProfile::~InstrumentationProfile() = default;

bool InstrumentationProfile::isHotButNotApplied(const Function &F) const {
  if (!Reader || F.getEntryCount())
    return false;
  const auto &Cutoffs = Reader->getSummary(false).getDetailedSummary();
  if (Cutoffs.empty())
    return false;
  // A hash that matches nothing makes the reader add up the record's counts.
  uint64_t Total = 0;
  for (const std::string &Name : {getIRPGOFuncName(F), getPGOFuncName(F)})
    consumeError(Reader->getInstrProfRecord(Name, 1, "", &Total).takeError());
  return Total && Total >= ProfileSummaryBuilder::getHotCountThreshold(Cutoffs);
}

} // namespace thinice
