// Instrumentation profiles, read by name.

#ifndef THINICE_PROBE_PROFILE_H
#define THINICE_PROBE_PROFILE_H

#include "llvm/ADT/StringRef.h"
#include <memory>

namespace llvm {
class Function;
class IndexedInstrProfReader;
} // namespace llvm

namespace thinice {

class InstrumentationProfile {
public:
  /// \p Path may be empty.
  explicit InstrumentationProfile(llvm::StringRef Path);
  ~InstrumentationProfile();

  /// Why it cannot be read, or empty.
  const std::string &problem() const { return Problem; }
  /// Whether \p F looks cold only because its record is of another release or
  /// of older source.
  bool isHotButNotApplied(const llvm::Function &F) const;

private:
  std::unique_ptr<llvm::IndexedInstrProfReader> Reader;
  std::string Problem;
};

} // namespace thinice

#endif
