#include "Fuzzer.h"
#include "Lsp/Framing.h"
#include <vector>

using namespace llvm;
using namespace thinice;

namespace {

struct Reading {
  std::vector<std::string> Bodies;
  std::vector<std::string> Errors;
};

} // namespace

static Reading readInPieces(StringRef Stream, size_t PieceSize) {
  Reading Result;
  MessageReader Reader;
  for (; !Stream.empty(); Stream = Stream.substr(PieceSize))
    Reader.feed(
        Stream.take_front(PieceSize),
        [&](StringRef Body) { Result.Bodies.push_back(Body.str()); },
        [&](StringRef Why) { Result.Errors.push_back(Why.str()); });
  return Result;
}

void thinice::fuzz(StringRef Input) {
  if (Input.empty())
    return;
  size_t PieceSize = Input.bytes_begin()[0] + 1;
  // Inputs are short, so one byte may stand for enough to overrun a header.
  std::string Stream = Input.drop_front().str();
  if (size_t Filler = Stream.find('~'); Filler != Stream.npos) {
    Stream.insert(Filler, MessageReader::MaxHeaderBytes - PieceSize, '~');
    PieceSize += MessageReader::MaxHeaderBytes / 4;
  }

  Reading Whole = readInPieces(Stream, Stream.size());
  Reading Pieces = readInPieces(Stream, PieceSize);
  require(Whole.Bodies == Pieces.Bodies && Whole.Errors == Pieces.Errors,
          "how the bytes arrive makes no difference");

  Whole.Bodies.push_back(Stream);
  std::string Framed;
  for (const std::string &Body : Whole.Bodies)
    Framed += frame(Body);
  Reading Again = readInPieces(Framed, PieceSize);
  require(Again.Bodies == Whole.Bodies && Again.Errors.empty(),
          "any body survives framing");
}
