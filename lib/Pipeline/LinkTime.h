// The linker's own pipeline.

#ifndef THINICE_PIPELINE_LINKTIME_H
#define THINICE_PIPELINE_LINKTIME_H

#include "Pipeline/PipelineObserver.h"

namespace llvm {
class ModuleSummaryIndex;
} // namespace llvm

namespace thinice {

/// For a module that is not linked with the rest of its program. Control-flow
/// integrity tests against the types of all of that, so here a test would fail
/// and take the code after it along.
void passTypeTests(llvm::Module &M);

/// Optimises \p M as the linker would, and sets \p Target's level as it does.
/// \p Index is what a thin link has decided for it, if there was one.
void optimiseAtLinkTime(llvm::Module &M, llvm::TargetMachine &Target,
                        unsigned Level, bool Thin, PipelineObserver &Observer,
                        const llvm::ModuleSummaryIndex *Index = nullptr);

} // namespace thinice

#endif
