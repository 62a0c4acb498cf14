// Analyses one of the editor's buffers. It is the work of a child process.

#ifndef THINICE_LSP_BUFFERANALYSIS_H
#define THINICE_LSP_BUFFERANALYSIS_H

#include "Engine/Request.h"
#include "Lsp/CommandFinder.h"

namespace thinice {

struct Workspace {
  llvm::ArrayRef<SourceCheck> Checks;
  ClangdSettings Settings = {};
  /// The text of every open buffer, by real path.
  llvm::StringMap<std::string> Buffers = {};
};

struct BufferReport {
  /// Every finding points into the buffer.
  Report Analysis;
  /// The settings files that were read, or looked for.
  std::vector<Input> Settings;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Analysis, S.Settings);
  }
};

BufferReport analyseBuffer(llvm::StringRef File, const Workspace &Editor);

} // namespace thinice

#endif
