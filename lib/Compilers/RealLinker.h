// With link-time optimisation most of the compiler's work is done in lld, so a
// file is not known to compile until that release's lld has seen it.

#ifndef THINICE_COMPILERS_REALLINKER_H
#define THINICE_COMPILERS_REALLINKER_H

#include "Compilers/RealCompiler.h"
#include "Project/Job.h"

namespace thinice {

/// Whether \p FrontEnd leaves code generation to the link.
bool defersToLink(const Invocation &FrontEnd);

/// A link of the bitcode in \p Objects that needs no library, and keeps all
/// their functions but the internal ones. \p FrontEnd made one of them.
llvm::Expected<Invocation>
planLink(const RealCompiler &Compiler, const Invocation &FrontEnd,
         llvm::ArrayRef<std::string> Objects, const LinkOptions &Options,
         const Linkage &Symbols, const ScratchFolder &Scratch);

} // namespace thinice

#endif
