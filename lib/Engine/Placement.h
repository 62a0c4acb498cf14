// Decides where a finding points: at a line of the main file, where NOLINT
// works and no header filter hides it, with notes down to the construct.

#ifndef THINICE_ENGINE_PLACEMENT_H
#define THINICE_ENGINE_PLACEMENT_H

#include "Engine/Locator.h"
#include "Source/SourceCheck.h"

namespace thinice {

/// Each function fills in a finding's place, function, trail and fix.
class Placement {
public:
  Placement(const Program &Code, llvm::ArrayRef<Candidate> Candidates,
            bool FollowLineMarkers);

  bool hasCandidate(const Match &Evidence);
  /// Joins \p Evidence with the candidate that it is about.
  void place(Finding &Result, const Match &Evidence);
  void place(Finding &Result, const Candidate &Proposed);
  /// \p Whole may be null, for the file as a whole.
  void place(Finding &Result, const Routine *Whole);

private:
  /// A position in a function, on the way from the construct to its callers.
  struct Step {
    clang::SourceLocation At;
    std::string Function;
    bool IsInlinedCall = false;
  };

  struct Span {
    Locator::Key Begin;
    Locator::Key End;
    /// The furthest end of this span and all that begin before it.
    Locator::Key Reach;
    const Candidate *Proposed;
  };

  clang::SourceLocation locate(const Frame &At);
  /// A destructor is called at the end of a scope, but belongs to a variable.
  clang::SourceLocation callSite(clang::SourceLocation At,
                                 llvm::StringRef Callee);
  const Candidate *candidateAt(llvm::StringRef Id, clang::SourceLocation At);
  void extendToMainFile(std::vector<Step> &Steps, const Routine *Outermost);
  void anchor(Finding &Result, std::vector<Step> Steps,
              const Routine *Outermost);
  void attachFix(Finding &Result, const Rewrite &Fix);

  const Program &Code;
  const clang::SourceManager &Sources;
  Locator Places;
  llvm::StringMap<std::vector<Span>> SpansById;
  /// By the end of their scope.
  llvm::DenseMap<Locator::Key, llvm::SmallVector<const Call *, 1>> Cleanups;
};

} // namespace thinice

#endif
