// What a predicate found. It is evidence: wording it is the engine's job.

#ifndef THINICE_PASSES_MATCH_H
#define THINICE_PASSES_MATCH_H

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace thinice {

/// A source position as debug information gives it.
struct Frame {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Function;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.File, S.Line, S.Column, S.Function);
  }
};

/// An instruction's position, then each call that it was inlined through.
using Trace = std::vector<Frame>;

/// The points in the compilation at which predicates look, in order.
enum class Stage : uint8_t {
  FrontEnd,
  BeforeInstCombine,
  BeforeLoopPasses,
  /// The function is simplified and its callees are inlined.
  BeforeCoroSplit,
  AfterCoroSplit,
  BeforeCHR,
  Optimised,
  AfterRegisterAllocation,
  /// Outside any pipeline, in opt: a guess at what only machine code shows.
  Standalone,
};

struct Match {
  /// A defect or shape of the catalogue.
  std::string Id;
  Stage Seen = Stage::FrontEnd;
  /// The IR function's name.
  std::string Function;
  /// Identifies the declaration behind the function; the probe fills it in.
  uint64_t Owner = 0;
  Trace Where;
  Trace Related;
  /// Circumstances that select one of the defect's variants.
  std::vector<std::string> Tags;
  /// Every supported host has this defect, so the match stands only if the
  /// host goes on to fail on the function: in ProvingPass, if that is set.
  bool IsSuspicion = false;
  std::string ProvingPass;
  /// It would be the defect if a profile made the function hot.
  bool IsLatent = false;
  /// The IR shows only half of it, so it stands only at a candidate.
  bool NeedsCandidate = false;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Id, S.Seen, S.Function, S.Owner, S.Where, S.Related,
                    S.Tags, S.IsSuspicion, S.ProvingPass, S.IsLatent,
                    S.NeedsCandidate);
  }
};

} // namespace thinice

#endif
