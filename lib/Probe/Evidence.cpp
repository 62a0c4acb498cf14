#include "Probe/Evidence.h"
#include "Support/Wire.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thinice {

void Evidence::absorb(StringRef Bytes) {
  for (Evidence Piece; wire::read(Bytes, Piece); Piece = {}) {
    append_range(Matches, Piece.Matches);
    append_range(Failures, Piece.Failures);
    append_range(StaleInProfile, Piece.StaleInProfile);
    if (ProfileProblem.empty())
      ProfileProblem = Piece.ProfileProblem;
    if (Obstacle.empty())
      Obstacle = Piece.Obstacle;
    DecidedBefore = std::max(DecidedBefore, Piece.DecidedBefore);
  }
}

} // namespace thinice
