// Every difference between the supported versions of clang-tidy's interfaces.

#ifndef THINICE_SUPPORT_TIDYCOMPAT_H
#define THINICE_SUPPORT_TIDYCOMPAT_H

#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

#endif
