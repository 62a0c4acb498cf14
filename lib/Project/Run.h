// Analyses many files, for any subcommand.

#ifndef THINICE_PROJECT_RUN_H
#define THINICE_PROJECT_RUN_H

#include "Project/Review.h"
#include "Support/Folders.h"

namespace thinice {

struct AnalysisOptions {
  SelectionOptions Inputs;
  std::string CheckGlobs;
  /// Overrides the configuration's `clang`.
  std::optional<Releases> Shipped;
  /// Overrides it with `auto`.
  bool FollowsCompiler = false;
  /// Added to the configuration's `targets`.
  std::vector<std::string> Targets;
  /// What the user should know about these options.
  std::vector<std::string> Notices;
  unsigned Parallelism = 1;
  bool UseCache = true;
  /// May be null.
  Review *Reviewer = nullptr;

  std::string cacheFolder() const {
    return UseCache ? defaultCacheFolder() : "";
  }
  /// Puts these options in the place of the job's own settings.
  void applyTo(Job &Work) const;
};

/// Analyses all that \p Options names. \p Inspect may change each job's
/// findings.
Results analyseAll(const AnalysisOptions &Options,
                   llvm::function_ref<void(const Job &, std::vector<Finding> &)>
                       Inspect = nullptr);

} // namespace thinice

#endif
