// The stages after clang's own pipeline: link-time optimisation, and code
// generation as far as register allocation.

#ifndef THINICE_PROBE_BACKEND_H
#define THINICE_PROBE_BACKEND_H

#include "Probe/PipelineObserver.h"

namespace thinice {

/// Optimises \p M as the linker would, were it the only module.
void optimiseAtLinkTime(llvm::Module &M, llvm::TargetMachine *Target,
                        unsigned Level, bool Thin, PipelineObserver &Observer);

/// Takes the functions that \p Look still needs through the code generator.
void allocateRegisters(llvm::Module &M, llvm::TargetMachine &Target,
                       Inspector &Look);

} // namespace thinice

#endif
