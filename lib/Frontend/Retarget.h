// Turns a compile command into one for Windows that this machine can parse.

#ifndef THINICE_FRONTEND_RETARGET_H
#define THINICE_FRONTEND_RETARGET_H

#include "Command/Command.h"
#include "Config/Config.h"
#include "Config/WindowsHeaders.h"
#include "llvm/TargetParser/Triple.h"

namespace thinice {

/// The last step of applying \p TheBuild. If that is for one of `targets`, it
/// drops what ties \p Compile to its own. Then it gives a command for MSVC's
/// ABI this machine's headers, unless it has its own, and one for emcc its
/// defaults.
void retarget(Command &Compile, const Build &TheBuild);

/// What \p Compile names or its driver implies. Otherwise, this machine.
llvm::Triple tripleOf(const Command &Compile);

/// Whether retarget() gave \p Compile these headers.
bool usesHeaders(const Command &Compile, const WindowsHeaders &Headers);

/// Why retarget() could not give \p Compile this machine's libraries, if so.
std::optional<std::string> noticeOfLibraries(const Command &Compile);

/// Exchanges the libc++ that retarget() gave \p Compile, if any, for one that
/// clang \p Release can read.
void chooseLibraryFor(unsigned Release, Command &Compile);

} // namespace thinice

#endif
