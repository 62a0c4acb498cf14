// Resolves the symbols of one program, which is the linker's share of LTO.

#ifndef THINICE_LINK_RESOLUTION_H
#define THINICE_LINK_RESOLUTION_H

#include "Link/Symbols.h"
#include "Link/VersionScript.h"
#include "llvm/ADT/StringSet.h"
#include <optional>

namespace thinice {

/// How a link takes one of its inputs.
struct InputMode {
  /// It is in an archive, and so is linked only if it is needed.
  bool IsLazy = false;
  /// --exclude-libs names its archive, so it exports nothing.
  bool IsExcluded = false;
  /// It is a shared library, or a part of one.
  bool IsShared = false;
};

struct LinkInput {
  const SymbolTable *Symbols;
  /// The path of its bitcode. Empty for a native object.
  llvm::StringRef Bitcode;
  InputMode Mode;
};

/// What decides which symbols can be reached from outside the inputs.
struct LinkRules {
  /// Every symbol that is not hidden, as from a shared library of ELF.
  bool ExportsAll = false;
  /// A relocatable link makes nothing internal.
  bool KeepsAll = false;
  VersionScript Script;
  /// The words of the command and its scripts, as after -u or /export.
  llvm::StringSet<> Named;
  /// By --wrap, which takes effect after LTO.
  llvm::StringSet<> Wrapped;
  /// By --defsym, which prevails over any input.
  llvm::StringSet<> Assigned;
  /// Unused functions may be called from elsewhere.
  bool IsOpen = false;
  /// So they may, and any variable may be changed and any member be needed.
  bool HasUnknownObjects = false;
};

/// As lto::SymbolResolution.
struct Resolution {
  bool Prevails = false, IsVisible = false, IsExported = false, IsFinal = false;
  bool IsRedefined = false;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Prevails, S.IsVisible, S.IsExported, S.IsFinal,
                    S.IsRedefined);
  }
};

/// One for each symbol of an input.
using Resolutions = std::vector<Resolution>;

bool definesEntryPoint(const SymbolTable &Symbols);

/// \p Inputs are in the link's order. Only the bitcode that is linked gets an
/// answer.
llvm::Expected<std::vector<std::optional<Resolutions>>>
resolveSymbols(llvm::ArrayRef<LinkInput> Inputs, const LinkRules &Rules);

} // namespace thinice

#endif
