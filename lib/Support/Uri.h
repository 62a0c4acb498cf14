// File URIs, for SARIF and LSP.

#ifndef THINICE_SUPPORT_URI_H
#define THINICE_SUPPORT_URI_H

#include "llvm/ADT/StringExtras.h"
#include <optional>
#include <string>

namespace thinice {

/// A relative path becomes a relative reference.
inline std::string pathToUri(llvm::StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (llvm::isAlnum(C) || llvm::StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + llvm::toHex(llvm::StringRef(&C, 1));
  return Uri;
}

inline std::optional<std::string> uriToPath(llvm::StringRef Uri) {
  if (!Uri.consume_front("file:"))
    return std::nullopt;
  if (Uri.consume_front("//"))
    Uri = Uri.substr(Uri.find('/'));
  std::string Path;
  for (uint8_t Byte; !Uri.empty();) {
    bool IsEscape = Uri.size() >= 3 && Uri[0] == '%' &&
                    llvm::tryGetHexFromNibbles(Uri[1], Uri[2], Byte);
    Path += IsEscape ? char(Byte) : Uri[0];
    Uri = Uri.drop_front(IsEscape ? 3 : 1);
  }
  return Path;
}

} // namespace thinice

#endif
