// Findings in the terms of LSP.

#ifndef THINICE_LSP_DIAGNOSTICS_H
#define THINICE_LSP_DIAGNOSTICS_H

#include "Lsp/Positions.h"
#include "llvm/ADT/StringMap.h"

namespace thinice {

/// How the editor at hand wants things said.
struct Dialect {
  Encoding Unit = Encoding::UTF16;
  bool TakesCodeActions = true;
  /// The editor's names for its open files, by real path.
  llvm::StringMap<std::string> Uris;

  llvm::json::Array diagnostics(const Report &Analysis) const;
  /// The fixes that answer the parameters of a textDocument/codeAction.
  llvm::json::Array codeActions(const Report &Analysis,
                                const llvm::json::Value &Asked) const;

private:
  std::string uriOf(const Place &At) const;
  llvm::json::Object diagnostic(const Finding &Found) const;
};

} // namespace thinice

#endif
