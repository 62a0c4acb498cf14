// Reads a link command, which is for a compiler's driver or for a linker.

#ifndef THINICE_LINK_LINKFLAGS_H
#define THINICE_LINK_LINKFLAGS_H

#include "IR/LinkUnit.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class Triple;
} // namespace llvm

namespace thinice {

/// What \p Word passes to the linker if it starts with -Wl, or else itself.
llvm::SmallVector<llvm::StringRef> linkerWords(llvm::StringRef Word);

/// The values that the linker's option \p Name has in \p Line, which gives it
/// with one dash or two.
llvm::SmallVector<llvm::StringRef>
linkerValues(llvm::ArrayRef<std::string> Line, llvm::StringRef Name);

/// Whether \p Line makes an object file for another link.
bool isRelocatable(llvm::ArrayRef<std::string> Line);

/// \p Options with what the flags in \p Words change.
LinkOptions withLinkFlags(LinkOptions Options,
                          llvm::ArrayRef<std::string> Words);

/// Whether --exclude-libs in \p Words is about the archive \p FileName.
bool hidesArchive(llvm::ArrayRef<std::string> Words, llvm::StringRef FileName);

/// Adds the words of the link command \p Line and of the linker scripts and
/// module definitions that it names, any of which may be a symbol that is kept.
/// True if there is such a file, whose patterns may keep more.
bool addNamedSymbols(llvm::ArrayRef<std::string> Line,
                     llvm::StringRef Directory, llvm::StringSet<> &Into);

/// Sets an option of this process's LLVM, as -mllvm does in the linker.
void setOption(llvm::StringRef Name, unsigned Value);

/// The level of the link's pipeline.
unsigned levelOf(const LinkOptions &Options, const llvm::Triple &Target);

/// The highest of \p Links, or 0 if there is none.
unsigned levelOf(llvm::ArrayRef<LinkOptions> Links, const llvm::Triple &Target);

/// The options of each of the \p Known links in a build that adds \p
/// BuildFlags. If none is known, the link is taken to have the flags of the \p
/// Compile.
std::vector<LinkOptions> linksOfBuild(llvm::ArrayRef<LinkOptions> Known,
                                      llvm::ArrayRef<std::string> BuildFlags,
                                      llvm::ArrayRef<std::string> Compile);

} // namespace thinice

#endif
