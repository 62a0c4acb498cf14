// Every difference between the supported LLVM versions lives here, or for
// clang and clang-tidy in ClangCompat.h and TidyCompat.h.

#ifndef THINICE_SUPPORT_COMPAT_H
#define THINICE_SUPPORT_COMPAT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace thinice::compat {

/// \p Name in the form in which a target takes it.
inline auto targetTriple(const std::string &Name) {
#if LLVM_VERSION_MAJOR >= 21
  return llvm::Triple(Name);
#else
  return Name;
#endif
}

} // namespace thinice::compat

#endif
