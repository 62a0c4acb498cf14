// Findings as a compiler would print them.

#include "Cli/Results.h"
#include "Support/Files.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Locale.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace thinice {

/// Source text and file names must not be able to drive the terminal.
static std::string printable(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::string Result = Text.str();
  for (char &C : Result)
    if (C == '\t')
      C = ' ';
    else if ((C >= 0 && C < ' ') || C == '\x7F')
      C = '?';
  return Result;
}

static std::string shortPath(StringRef File) {
  static const std::string Here = realPath(".");
  return printable(relativeTo(Here, File));
}

static void printLine(raw_ostream &Out, const Place &At, HighlightColor Colour,
                      StringRef Level, const Twine &Text) {
  Out << shortPath(At.File) << ':' << At.Line << ':' << At.Column << ": ";
  WithColor(Out, Colour) << Level << ": ";
  Out << printable(Text.str()) << '\n';
}

static void printExcerpt(raw_ostream &Out, const Place &At) {
  std::string Before =
      printable(StringRef(At.LineText).take_front(At.Column - 1));
  int Width = sys::locale::columnWidth(Before);
  Out << format("%5u | ", At.Line) << printable(At.LineText) << "\n      | ";
  Out.indent(Width < 0 ? Before.size() : Width);
  WithColor(Out, raw_ostream::GREEN, /*Bold=*/true) << '^';
  Out << '\n';
}

void printHeadline(raw_ostream &Out, const Finding &Found) {
  printLine(Out, Found.At,
            Found.Level == Severity::Warning ? HighlightColor::Warning
                                             : HighlightColor::Remark,
            nameOf(Found.Level), Found.message() + " [" + Found.Check + "]");
}

void printText(raw_ostream &Out, const Results &Run) {
  for (const Finding &Found : Run.Findings) {
    printHeadline(Out, Found);
    printExcerpt(Out, Found.At);
    for (const Note &Detail : Found.notes())
      printLine(Out, Detail.At, HighlightColor::Note, "note", Detail.Text);
  }
}

void printProblems(raw_ostream &Out, const std::set<Problem> &Problems) {
  for (const Problem &Failure : Problems) {
    Out << (Failure.File.empty() ? "thinice" : shortPath(Failure.File)) << ": ";
    WithColor(Out, HighlightColor::Error) << "error: ";
    Out << (Failure.File.empty() ? "" : "not analysed: ")
        << printable(Failure.Text) << '\n';
  }
}

std::string counted(size_t Number, StringRef Noun) {
  return (Twine(Number) + " " + Noun + (Number == 1 ? "" : "s")).str();
}

void printSummary(raw_ostream &Out, const Results &Run) {
  Out << "thinice: " << counted(Run.count(Severity::Warning), "warning") << ", "
      << counted(Run.count(Severity::Remark), "remark") << " in "
      << counted(Run.FilesChecked, "file");
  if (Run.Accepted)
    Out << "; " << Run.Accepted << " accepted by the baseline";
  if (!Run.Problems.empty())
    Out << "; " << counted(Run.Problems.size(), "error")
        << ", so not everything was analysed";
  Out << '\n';
}

} // namespace thinice
