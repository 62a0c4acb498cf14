// A source check is a cheap filter: it proposes the places that the probe
// should look at, and how each could be rewritten.

#ifndef THINICE_SOURCE_SOURCECHECK_H
#define THINICE_SOURCE_SOURCECHECK_H

#include "Source/Program.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/TargetParser/Triple.h"

namespace thinice {

/// What about a build decides which defects it can meet.
struct BuildTraits {
  llvm::Triple Target;
  unsigned OptimisationLevel = 0;
  bool HasProfile = false;
  bool HasCoverageInstrumentation = false;
  bool HasAsyncExceptions = false;

  bool isOptimised() const { return OptimisationLevel > 0; }
  bool runsCHR() const { return OptimisationLevel >= 3; }
  bool usesFunclets() const {
    return Target.isWindowsMSVCEnvironment() || Target.isWasm();
  }
};

struct Rewrite {
  std::string Title;
  std::vector<clang::FixItHint> Edits;
};

struct Candidate {
  /// The defects and shapes of the catalogue that it may be.
  llvm::SmallVector<llvm::StringRef, 4> Ids;
  const Routine *In;
  /// Where a finding points.
  clang::SourceLocation At;
  /// Evidence within this range is about this candidate, unless a candidate
  /// that starts later has it in range too.
  clang::SourceRange Covers;
  /// Dropped if it would change a macro or a system header.
  Rewrite Fix = {};
};

struct Proposals {
  const Program &Code;
  BuildTraits Build;
  std::vector<Candidate> Candidates = {};

  Candidate &add(llvm::ArrayRef<llvm::StringRef> Ids, const Routine *In,
                 clang::SourceLocation At, clang::SourceRange Covers) {
    return Candidates.emplace_back(
        Candidate{{Ids.begin(), Ids.end()}, In, At, Covers});
  }
  template <class T>
  Candidate &add(llvm::ArrayRef<llvm::StringRef> Ids, const Site<T> &Place) {
    const auto *Value = llvm::dyn_cast<clang::Expr>(
        static_cast<const clang::Stmt *>(Place.Node));
    return add(Ids, Place.In,
               Value ? Value->getExprLoc() : Place->getBeginLoc(),
               Place->getSourceRange());
  }
  Candidate &add(llvm::ArrayRef<llvm::StringRef> Ids, const Call &Use) {
    return add(Ids, Use.Caller, Use.At, Use.Range);
  }
  Candidate &add(llvm::ArrayRef<llvm::StringRef> Ids, const Routine &Whole) {
    return add(Ids, &Whole, Whole.Declaration->getLocation(),
               Whole.Declaration->getSourceRange());
  }
};

struct SourceCheck {
  llvm::StringRef Name;
  void (*Propose)(Proposals &);
};

} // namespace thinice

#endif
