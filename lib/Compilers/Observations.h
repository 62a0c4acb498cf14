// Runs experiments side by side, or takes their observations from the cache.

#ifndef THINICE_COMPILERS_OBSERVATIONS_H
#define THINICE_COMPILERS_OBSERVATIONS_H

#include "Compilers/Experiment.h"
#include "Project/Review.h"

namespace thinice {

/// One build of one analysed file, put to one compiler.
struct Observed {
  /// Asks about those of the file's findings that are of this build.
  Observed(AnalysedFile &File, const Build &TheBuild,
           const RealCompiler &Compiler, std::chrono::milliseconds Limit);

  AnalysedFile *File;
  Build TheBuild;
  Experiment Asked;
  /// Of CPU time, for each run of the compiler.
  std::chrono::milliseconds Limit;
  Observation Seen;
  /// The full links that the file is in. Each is made once for all its files.
  std::vector<const LinkGroup *> WholeLinks;

  const RealCompiler &compiler() const { return Asked.Compiler; }
  Releases release() const { return Releases::only(compiler().Release); }
  bool concerns(const Finding &Found) const {
    return llvm::is_contained(Found.BuildNames, TheBuild.Name);
  }
  /// It ran out of time well within the user's `timeout`.
  bool hangs() const {
    return Seen.Result.How == Trial::End::TimedOut &&
           Limit < File->Work->Request.Settings.Timeout;
  }
  /// "clang-16, build 'release'".
  std::string name() const {
    return compiler().Name + ", build '" + TheBuild.Name + "'";
  }
  /// The error for a time-out that is not known to be a hang.
  Problem timeOut() const;
};

/// Fills in each observation. One that cannot be had is removed, and is an
/// error of \p Run.
void observeAll(std::vector<Observed> &All, const Runner &Pool, Results &Run);

} // namespace thinice

#endif
