// The subcommands of `thinice`. Each returns the exit code.

#ifndef THINICE_CLI_COMMANDS_H
#define THINICE_CLI_COMMANDS_H

#include "Cli/Results.h"

namespace thinice {

/// What `check` and `verify` share.
struct AnalysisOptions {
  llvm::ArrayRef<SourceCheck> Checks;
  SelectionOptions Inputs;
  std::string CheckGlobs;
  /// Overrides the configuration's `clang`.
  std::optional<Releases> Shipped;
  unsigned Parallelism = 1;
  bool UseCache = true;
};

/// Analyses all that \p Options names. \p Inspect sees each job's findings.
Results analyseAll(
    const AnalysisOptions &Options,
    llvm::function_ref<void(const Job &, llvm::ArrayRef<Finding>)> Inspect =
        nullptr);

enum class Format : uint8_t { Text, Json, Sarif };

struct CheckOptions {
  Format Style = Format::Text;
  std::string OutputPath = "-";
  std::string BaselinePath;
  std::string NewBaselinePath;
};

ExitCode runCheck(const AnalysisOptions &Analysis, const CheckOptions &Options);
ExitCode runVerify(const AnalysisOptions &Analysis,
                   llvm::ArrayRef<std::string> Compilers);
ExitCode runList(bool AsMarkdown);
ExitCode runExplain(llvm::StringRef Name);
ExitCode runDoctor(const AnalysisOptions &Analysis, llvm::StringRef ClangTidy);

/// Prints \p Failure.
ExitCode fail(llvm::Error Failure);

} // namespace thinice

#endif
