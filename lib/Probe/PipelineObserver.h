// Follows an optimisation pipeline through pass instrumentation, and tells the
// Inspector when a function comes to a stage.

#ifndef THINICE_PROBE_PIPELINEOBSERVER_H
#define THINICE_PROBE_PIPELINEOBSERVER_H

#include "Probe/Inspector.h"
#include "llvm/IR/ValueHandle.h"
#include <functional>

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace thinice {

class PipelineObserver {
public:
  struct Hooks {
    /// Sees each function once its profile has been applied.
    std::function<void(llvm::Function &)> Profiled;
    /// The rest of the pipeline has nothing to show. It must not return.
    std::function<void()> Stop;
  };

  PipelineObserver(Inspector &Look, bool Prune, Hooks Callbacks)
      : Look(Look), Prune(Prune), Callbacks(std::move(Callbacks)) {}

  /// \p IsLast: no further pipeline will inline what this one leaves.
  void attach(llvm::PassInstrumentationCallbacks &Instrumentation, bool IsLast);

private:
  void before(llvm::StringRef Pass, llvm::ArrayRef<llvm::Function *> Subjects);
  void after(llvm::StringRef Pass);
  bool isWorthOptimising(const llvm::Function &F);

  Inspector &Look;
  bool Prune;
  Hooks Callbacks;
  bool IsLastPipeline = true;
  bool InliningIsOver = false;
  llvm::DenseMap<const llvm::Function *, bool> WorthOptimising;
  /// What the running pass works on, for when it has finished.
  llvm::SmallVector<llvm::WeakVH, 1> Watched;
};

} // namespace thinice

#endif
