// The symbol tables of a link's inputs: bitcode, objects, archives and shared
// libraries.

#ifndef THINICE_LINK_SYMBOLS_H
#define THINICE_LINK_SYMBOLS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace thinice {

struct LinkSymbol {
  /// As the linker knows it, and as the IR does if it is in bitcode.
  llvm::StringRef Name, IRName;
  bool IsUndefined = false;
  /// It may be defined more than once, or be left undefined.
  bool IsWeak = false;
  bool IsHidden = false;
  /// Whoever uses it has a copy, so it need not be exported.
  bool IsOmittable = false;
  bool IsFunction = false;
  /// It is exported by name, or can be found through __start_SECTION.
  bool IsKept = false;

  bool isStrongDefinition() const { return !IsUndefined && !IsWeak; }
};

using SymbolTable = std::vector<LinkSymbol>;

/// The names last as long as the reader.
class SymbolReader {
public:
  /// In the order in which lto::LTO wants their resolutions.
  llvm::Expected<SymbolTable> ofBitcode(llvm::MemoryBufferRef Bitcode);
  /// One for each member of an archive. None for a linker script.
  llvm::Expected<std::vector<SymbolTable>> ofFile(const std::string &Path);

private:
  llvm::Error addObject(llvm::MemoryBufferRef Bytes,
                        std::vector<SymbolTable> &Into);

  llvm::BumpPtrAllocator Memory;
  llvm::UniqueStringSaver Names{Memory};
};

} // namespace thinice

#endif
