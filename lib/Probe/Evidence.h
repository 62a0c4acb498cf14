// What the probe tells its parent.

#ifndef THINICE_PROBE_EVIDENCE_H
#define THINICE_PROBE_EVIDENCE_H

#include "Passes/Match.h"
#include "llvm/ADT/StringRef.h"

namespace thinice {

/// The host's own LLVM crashed on a function, or made invalid IR of it.
struct HostFailure {
  bool IsCrash = true;
  /// The last stage that the function had reached.
  Stage After = Stage::FrontEnd;
  /// Empty when the front end failed.
  std::string Pass;
  std::string Function;
  /// See Program::identify. 0 if no declaration is to blame.
  uint64_t Owner = 0;
  /// What LLVM said, if anything.
  std::string Detail;

  /// Whether this is the failure that \p Suspicion was waiting for.
  bool proves(const Match &Suspicion) const {
    return Owner == Suspicion.Owner && !Pass.empty() &&
           llvm::StringRef(Pass).contains(Suspicion.ProvingPass);
  }

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.IsCrash, S.After, S.Pass, S.Function, S.Owner, S.Detail);
  }
};

/// The probe sends this in pieces as it goes, so that a crash loses none.
struct Evidence {
  std::vector<Match> Matches;
  std::vector<HostFailure> Failures;
  /// The owners of hot functions whose counts the host cannot apply.
  std::vector<uint64_t> StaleInProfile;
  /// Why the whole profile could not be used.
  std::string ProfileProblem;
  /// Why the probe stopped early, when the host is not to blame.
  std::string Obstacle;
  /// The predicates of every stage before this one have all run.
  Stage DecidedBefore = Stage::FrontEnd;

  /// Adds the pieces in \p Bytes, up to one that is cut short.
  void absorb(llvm::StringRef Bytes);

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Matches, S.Failures, S.StaleInProfile, S.ProfileProblem,
                    S.Obstacle, S.DecidedBefore);
  }
};

} // namespace thinice

#endif
