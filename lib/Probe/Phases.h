// The phases that the probes of a file and of a linked module share.

#ifndef THINICE_PROBE_PHASES_H
#define THINICE_PROBE_PHASES_H

#include "Pipeline/PipelineObserver.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace thinice {

/// Makes LLVM's errors evidence. Its own handler would print them, and exit.
void relayErrors(llvm::LLVMContext &Context, Inspector &Inspect);

bool needsOptimiser(const llvm::Module &M, const Inspector &Inspect);

/// Runs clang's own pipeline, which with -flto stops short of the link's.
void optimiseAsCompiler(clang::CompilerInstance &Compiler, llvm::Module &M,
                        PipelineObserver &Observer, Inspector &Inspect);

/// Inspects the optimised \p M, and takes it through the back end.
void finishCompiling(llvm::Module &M, llvm::TargetMachine &Target,
                     Inspector &Inspect);

} // namespace thinice

#endif
