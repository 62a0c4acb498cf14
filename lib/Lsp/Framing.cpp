#include "Lsp/Framing.h"
#include <algorithm>

using namespace llvm;

namespace thinice {

static constexpr StringLiteral LengthHeader = "Content-Length:";

std::string frame(StringRef Body) {
  return LengthHeader.str() + " " + std::to_string(Body.size()) + "\r\n\r\n" +
         Body.str();
}

bool MessageReader::readHeaders(StringRef &Rest, Handler OnError) {
  // Like clangd, this takes a bare line feed for the end of a line too.
  StringRef Window = Rest.take_front(MaxHeaderBytes);
  size_t End = std::min(Window.find("\n\r\n"), Window.find("\n\n"));
  if (End == StringRef::npos) {
    if (Window.size() < MaxHeaderBytes)
      return false;
    OnError("skipping bytes that are no message header");
    Rest = Rest.drop_front(MaxHeaderBytes / 2);
    return true;
  }
  StringRef Headers = Rest.take_front(End);
  Rest = Rest.drop_front(Rest.find('\n', End + 1) + 1);
  // The remains of a broken message may come before it, on the same line.
  size_t At = Headers.rfind_insensitive(LengthHeader);
  StringRef Length =
      At == StringRef::npos ? "" : Headers.substr(At + LengthHeader.size());
  InBody = !Length.split('\n').first.trim().getAsInteger(10, BodyBytes);
  Discarding = InBody && BodyBytes > MaxBodyBytes;
  if (!InBody)
    OnError("skipping a message with no valid Content-Length");
  if (Discarding)
    OnError("skipping a message that is larger than the limit of 128 MiB");
  return true;
}

void MessageReader::feed(StringRef Bytes, Handler OnMessage, Handler OnError) {
  Buffer += Bytes;
  StringRef Rest = Buffer;
  while (InBody || readHeaders(Rest, OnError)) {
    if (!InBody)
      continue;
    size_t Available = std::min(BodyBytes, Rest.size());
    if (!Discarding && Available < BodyBytes)
      break;
    if (!Discarding)
      OnMessage(Rest.take_front(Available));
    Rest = Rest.drop_front(Available);
    BodyBytes -= Available;
    if (BodyBytes)
      break;
    InBody = false;
  }
  Buffer.erase(0, Buffer.size() - Rest.size());
}

} // namespace thinice
