#include "Lsp/Framing.h"
#include "Helpers.h"
#include <random>

namespace thinice {
namespace {

using Bodies = std::vector<std::string>;

struct Framing : testing::Test {
  void feed(llvm::StringRef Bytes) {
    Reader.feed(
        Bytes, [&](llvm::StringRef Body) { Read.push_back(Body.str()); },
        [&](llvm::StringRef Why) { Errors.push_back(Why.str()); });
  }

  void feedInPieces(llvm::StringRef Bytes, size_t Largest) {
    while (!Bytes.empty()) {
      size_t Size = 1 + Random() % Largest;
      feed(Bytes.take_front(Size));
      Bytes = Bytes.substr(Size);
    }
  }

  std::string randomText(size_t Parts,
                         llvm::ArrayRef<llvm::StringRef> Alphabet) {
    std::string Text;
    while (Parts--)
      Text += Alphabet[Random() % Alphabet.size()];
    return Text;
  }

  std::mt19937_64 Random{1};
  MessageReader Reader;
  Bodies Read;
  std::vector<std::string> Errors;
};

TEST_F(Framing, CountsBytes) {
  EXPECT_EQ(frame("\"é\""), "Content-Length: 4\r\n\r\n\"é\"");
}

TEST_F(Framing, GivesAMessageAsSoonAsItIsWhole) {
  feed("Content-Length: 2\r\n\r\n{");
  EXPECT_EQ(Read, Bodies{});
  feed("}Content-Length: 0\r\n\r\n");
  EXPECT_EQ(Read, (Bodies{"{}", ""}));
}

TEST_F(Framing, TakesOtherHeadersAndLooseSpelling) {
  feed("Content-Type: text\r\nContent-Length: 1\r\n\r\na"
       "Content-Length: 1\r\nContent-Type: text\r\n\r\nb"
       "\r\ncontent-length:1 \n\nc");
  EXPECT_EQ(Read, (Bodies{"a", "b", "c"}));
  EXPECT_TRUE(Errors.empty());
}

TEST_F(Framing, ReportsEachBadLengthAndGoesOn) {
  Bodies Lengths{"", "two", "-2", "2.0", "0x2", "99999999999999999999999"};
  for (const std::string &Length : Lengths)
    feed("Content-Length: " + Length + "\r\n\r\n{}" + frame(Length));
  EXPECT_EQ(Read, Lengths);
  ASSERT_EQ(Errors.size(), Lengths.size());
  EXPECT_TRUE(mentions(Errors.back(), "no valid Content-Length"));
}

TEST_F(Framing, DoesNotWaitForAnOversizedBody) {
  feed("Content-Length: " + std::to_string(MessageReader::MaxBodyBytes + 1) +
       "\r\n\r\n" + std::string(100000, ' ') + frame("next"));
  EXPECT_EQ(Read, Bodies{"next"});
  ASSERT_EQ(Errors.size(), 1U);
  EXPECT_TRUE(mentions(Errors.front(), "larger than the limit"));
}

TEST_F(Framing, FindsAHeaderAfterAnyAmountOfNoise) {
  // The amounts that put the header across the edges of the reader's window.
  constexpr size_t Window = MessageReader::MaxHeaderBytes;
  for (size_t Edge : {Window / 2, Window, Window * 3 / 2})
    for (size_t Amount = Edge - 24; Amount <= Edge; ++Amount) {
      feedInPieces(std::string(Amount, 'x') + frame("next"), 3000);
      ASSERT_EQ(std::exchange(Read, {}), Bodies{"next"}) << Amount;
    }
}

TEST_F(Framing, CarriesAnyBodyInAnyPieces) {
  Bodies Sent;
  std::string Stream;
  for (int Round = 0; Round < 500; ++Round) {
    Sent.push_back(
        randomText(Random() % 20,
                   {"\r\n", "\n", "Content-Length: ", "7", "\xFF", {"\0", 1}}));
    Stream += frame(Sent.back());
  }
  feedInPieces(Stream, 50);
  EXPECT_EQ(Read, Sent);
  EXPECT_TRUE(Errors.empty());
}

TEST_F(Framing, ReadsABrokenStreamTheSameInAnyPieces) {
  std::string Stream = randomText(
      5000, {"Content-Length: 3", "Content-Length: ", "\r\n", "\n", "{}"});
  feed(Stream);
  Bodies AtOnce = std::exchange(Read, {});
  std::vector<std::string> ErrorsAtOnce = std::exchange(Errors, {});
  ASSERT_FALSE(AtOnce.empty() || ErrorsAtOnce.empty());
  Reader = {};
  feedInPieces(Stream, 10);
  EXPECT_EQ(Read, AtOnce);
  EXPECT_EQ(Errors, ErrorsAtOnce);
}

} // namespace
} // namespace thinice
