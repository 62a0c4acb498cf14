// Runs a probe in a child process, and when the host fails on a function, runs
// it again in a way that avoids the failure.

#ifndef THINICE_PROBE_ATTEMPTS_H
#define THINICE_PROBE_ATTEMPTS_H

#include "AST/SourceCheck.h"
#include "Pipeline/Exclusions.h"
#include "Pipeline/FlightRecorder.h"
#include <chrono>

namespace thinice {

/// What the child is given.
struct Attempt {
  /// The functions that crash the front end.
  const llvm::DenseSet<const clang::FunctionDecl *> &Emptied;
  const Exclusions &Excluded;
  FlightRecorder &Recorder;
  llvm::function_ref<void(const Evidence &)> Send;

  /// A lookahead's way is compiled twice, which pays only where failures are
  /// many.
  bool isWorthLookahead() const { return Excluded.size() >= 3; }
};

struct AttemptOptions {
  /// Of CPU time, for all the attempts together.
  std::chrono::milliseconds Timeout;
  /// What the front end compiles, if it has a part.
  const Program *Code = nullptr;
  bool MayStopEarly = false;
};

Evidence runAttempts(const AttemptOptions &Options,
                     llvm::function_ref<llvm::Error(const Attempt &)> Compile);

/// A probe compiles only some functions, and one may need what another defines,
/// such as a macro of the assembler. So errors go if the \p WholeIsSound.
void confirmErrors(Evidence &Gathered, llvm::function_ref<bool()> WholeIsSound);

} // namespace thinice

#endif
