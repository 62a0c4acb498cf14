#include "Lsp/Positions.h"
#include "Helpers.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace thinice {
namespace {

using llvm::json::Object;

llvm::json::Value lspRange(int64_t StartLine, int64_t Start, int64_t EndLine,
                           int64_t End) {
  return Object{{"start", Object{{"line", StartLine}, {"character", Start}}},
                {"end", Object{{"line", EndLine}, {"character", End}}}};
}

std::string afterEdit(std::string Text, llvm::json::Value Range,
                      Encoding Unit = Encoding::UTF16) {
  applyChange(Text, Object{{"range", std::move(Range)}, {"text", "_"}}, Unit);
  return Text;
}

/// The range of the last byte of \p Line, which is the third line.
llvm::json::Value rangeOfLast(const std::string &Line, Encoding Unit) {
  return rangeOf({"a.c", 0, 3, unsigned(Line.size()), 1, Line}, Unit);
}

TEST(Positions, CountInTheAgreedUnit) {
  EXPECT_EQ(rangeOfLast("é€😀x", Encoding::UTF8), lspRange(2, 9, 2, 10));
  EXPECT_EQ(rangeOfLast("é€😀x", Encoding::UTF16), lspRange(2, 4, 2, 5));
  EXPECT_EQ(rangeOfLast("é€😀x", Encoding::UTF32), lspRange(2, 3, 2, 4));
}

TEST(Positions, CountACharacterPerByteOfLatin1) {
  EXPECT_EQ(rangeOfLast("\xE9t\xE9 \xFCx", Encoding::UTF16),
            lspRange(2, 5, 2, 6));
}

TEST(Positions, AChangeWithNoRangeReplacesAllAndOneWithNoTextNothing) {
  std::string Text = "old";
  applyChange(Text, Object{{"text", "new"}}, Encoding::UTF16);
  EXPECT_EQ(Text, "new");
  applyChange(Text, Object{}, Encoding::UTF16);
  EXPECT_EQ(Text, "new");
}

TEST(Positions, StopAtTheEndsOfTheLineAndTheText) {
  EXPECT_EQ(afterEdit("ab\ncd", lspRange(0, 1, 0, INT64_MAX)), "a_\ncd");
  EXPECT_EQ(afterEdit("ab\ncd", lspRange(1, 1, INT64_MAX, 0)), "ab\nc_");
  EXPECT_EQ(afterEdit("ab\ncd", lspRange(-1, INT64_MIN, 0, 1)), "_b\ncd");
  EXPECT_EQ(afterEdit("ab\ncd", lspRange(1, 0, 0, 0)), "ab\n_cd");
}

TEST(Positions, TheLineAfterTheLastImpliesALineFeed) {
  EXPECT_EQ(afterEdit("ab", lspRange(1, 0, 1, 0)), "ab\n_");
  EXPECT_EQ(afterEdit("ab\n", lspRange(1, 0, 1, 0)), "ab\n_");
}

TEST(Positions, AnEditAtAPlacesRangeReplacesThatPlace) {
  std::mt19937_64 Random(1);
  auto RandomText = [&](bool Lines) {
    const char *Parts[] = {"a", "\t", "é", "€", "😀", "\n", "\r\n"};
    std::string Text;
    for (size_t Left = Random() % 8; Left; --Left)
      Text += Parts[Random() % (Lines ? 7 : 5)];
    return Text;
  };
  for (int Round = 0; Round < 1000; ++Round) {
    std::string Above = RandomText(true) + "\n", Left = RandomText(false),
                Token = RandomText(false), Right = RandomText(false),
                Below = "\r\n" + RandomText(true);
    Place At;
    At.Line = llvm::count(Above, '\n') + 1;
    At.Column = Left.size() + 1;
    At.Length = Token.size();
    At.LineText = llvm::join_items("", Left, Token, Right);
    for (Encoding Unit : {Encoding::UTF8, Encoding::UTF16, Encoding::UTF32})
      ASSERT_EQ(afterEdit(llvm::join_items("", Above, At.LineText, Below),
                          rangeOf(At, Unit), Unit),
                llvm::join_items("", Above, Left, "_", Right, Below));
  }
}

} // namespace
} // namespace thinice
