// The result of an analysis, as plain data. clang-tidy, the command line and
// the editor all show these same findings.

#ifndef THINICE_ENGINE_FINDING_H
#define THINICE_ENGINE_FINDING_H

#include "Catalogue/Releases.h"
#include <string>
#include <vector>

namespace thinice {

struct Place {
  /// With links resolved.
  std::string File;
  /// All in bytes; Line and Column count from 1.
  unsigned Offset = 0;
  unsigned Line = 1;
  unsigned Column = 1;
  unsigned Length = 0;
  std::string LineText = {};

  /// The 0-based column, in UTF-16 units, of the byte \p Extra after this one.
  unsigned utf16Column(unsigned Extra = 0) const;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.File, S.Offset, S.Line, S.Column, S.Length, S.LineText);
  }
};

struct Note {
  Place At;
  std::string Text;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.At, S.Text);
  }
};

/// Replaces the text at a place, which lies on one line.
struct Edit {
  Place At;
  std::string Text;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.At, S.Text);
  }
};

enum class Severity : uint8_t { Remark, Warning };

struct Finding {
  std::string Check;
  /// The defect or shape. Empty for a crash that no defect explains.
  std::string Id;
  Severity Level = Severity::Warning;
  Releases Affected;
  /// Why the IR could not decide. Empty when it did.
  std::string Doubt;
  /// Completes "confirmed ..." or, without an Id, is the whole message.
  std::string Basis;
  /// The user's configuration allows releases after the affected ones.
  bool ShipsNewer = false;
  Place At;
  /// The function that the place is in.
  std::string Function;
  /// The IR function that the evidence is in.
  std::string Symbol;
  /// The construct, then each call on the way out to the main file.
  std::vector<Place> Path;
  /// The files that define the destructors which run around the construct.
  std::vector<std::string> Involved;
  /// The way to the construct, and the other places that matter.
  std::vector<Note> Trail;
  std::string FixTitle;
  std::vector<Edit> Fix;
  std::vector<std::string> BuildNames;
  /// The same builds with their optimisation levels, for the note.
  std::vector<std::string> BuildLabels;

  bool isConfirmed() const { return Doubt.empty(); }
  /// "defect", "shape" or "unconfirmed".
  llvm::StringRef outcome() const;
  bool involves(llvm::StringRef File) const;
  std::string message() const;
  std::vector<Note> notes() const;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Check, S.Id, S.Level, S.Affected, S.Doubt, S.Basis,
                    S.ShipsNewer, S.At, S.Function, S.Symbol, S.Path,
                    S.Involved, S.Trail, S.FixTitle, S.Fix, S.BuildNames,
                    S.BuildLabels);
  }
};

/// Leaves one finding per place and defect, in source order, and none that a
/// stronger one of the same check stands on.
void consolidate(std::vector<Finding> &Findings);

/// A file that an analysis looked for, and what it found.
struct Input {
  std::string Path;
  std::string Stamp;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Path, S.Stamp);
  }
};

struct Report {
  std::vector<Finding> Findings;
  /// What could not be analysed, and why.
  std::vector<std::string> Problems;
  std::vector<Input> Inputs;
  /// Another run could end differently, as after a time-out.
  bool IsTransient = false;

  void append(Report Other);

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Findings, S.Problems, S.Inputs, S.IsTransient);
  }
};

} // namespace thinice

#endif
