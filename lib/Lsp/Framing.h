// The base protocol of LSP: headers, a blank line, and a body.

#ifndef THINICE_LSP_FRAMING_H
#define THINICE_LSP_FRAMING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace thinice {

std::string frame(llvm::StringRef Body);

/// Cuts a stream into messages, however it arrives. After a message that is
/// malformed or too large, it carries on with the next.
class MessageReader {
public:
  static constexpr size_t MaxBodyBytes = 128 << 20;
  static constexpr size_t MaxHeaderBytes = 8 << 10;

  using Handler = llvm::function_ref<void(llvm::StringRef)>;
  void feed(llvm::StringRef Bytes, Handler OnMessage, Handler OnError);

private:
  /// False if more bytes are needed.
  bool readHeaders(llvm::StringRef &Rest, Handler OnError);

  std::string Buffer;
  /// The length of the current body, once its headers are read.
  std::optional<size_t> BodyBytes;
  /// An error was reported, and no good header has come since.
  bool IsLost = false;
};

} // namespace thinice

#endif
