#include "Lsp/Framing.h"
#include <algorithm>
#include <utility>

using namespace llvm;

namespace thinice {

static constexpr StringLiteral LengthHeader = "Content-Length:";

std::string frame(StringRef Body) {
  return LengthHeader.str() + " " + std::to_string(Body.size()) + "\r\n\r\n" +
         Body.str();
}

bool MessageReader::readHeaders(StringRef &Rest, Handler OnError) {
  auto Skip = [&](StringRef Why) {
    if (!std::exchange(IsLost, true))
      OnError(Why);
  };
  // Like clangd, this takes a bare line feed for the end of a line too.
  StringRef Window = Rest.take_front(MaxHeaderBytes);
  size_t End = std::min(Window.find("\n\r\n"), Window.find("\n\n"));
  if (End == StringRef::npos) {
    if (Window.size() < MaxHeaderBytes)
      return false;
    Skip("skipping bytes that are no message header");
    Rest = Rest.drop_front(MaxHeaderBytes / 2);
    return true;
  }
  StringRef Headers = Rest.take_front(End);
  Rest = Rest.drop_front(Rest.find('\n', End + 1) + 1);
  // The remains of a broken message may come before it, on the same line.
  size_t At = Headers.rfind_insensitive(LengthHeader);
  StringRef Digits =
      At == StringRef::npos ? "" : Headers.substr(At + LengthHeader.size());
  size_t Length = 0;
  if (Digits.split('\n').first.trim().getAsInteger(10, Length)) {
    Skip("skipping a message with no valid Content-Length");
  } else if (Length > MaxBodyBytes) {
    // The length may be a lie, so the next header ends it, and not a count.
    Skip("skipping a message that is larger than the limit of 128 MiB");
  } else {
    BodyBytes = Length;
    IsLost = false;
  }
  return true;
}

void MessageReader::feed(StringRef Bytes, Handler OnMessage, Handler OnError) {
  Buffer += Bytes;
  StringRef Rest = Buffer;
  while (BodyBytes ? *BodyBytes <= Rest.size() : readHeaders(Rest, OnError))
    if (BodyBytes && *BodyBytes <= Rest.size()) {
      OnMessage(Rest.take_front(*BodyBytes));
      Rest = Rest.drop_front(*BodyBytes);
      BodyBytes.reset();
    }
  Buffer.erase(0, Buffer.size() - Rest.size());
}

} // namespace thinice
