// What one build of a file brings to link-time optimisation, and what the link
// gives back.

#ifndef THINICE_IR_LINKUNIT_H
#define THINICE_IR_LINKUNIT_H

#include "Catalogue/Releases.h"
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace thinice {

/// The object file of one view of a source, in one build.
struct LinkUnit {
  /// Of a native object, the bitcode serves only to tell the symbols.
  enum class Kind : uint8_t { Native, Regular, Thin };

  std::string Build;
  Releases SeenBy = Releases::all();
  /// Units can be linked together only if this is the same.
  std::string Machine;
  Kind Is = Kind::Native;
  /// A shared library for its target exports what is not hidden.
  bool ExportsByDefault = true;
  /// The compiler's own pipeline has been put off until after the import.
  bool IsUnoptimised = false;
  /// The entries that it has candidates for.
  std::vector<std::string> Ids;
  /// A hash of each match that it has by itself.
  std::vector<uint64_t> Matches;
  /// The functions in those of its virtual tables that the link analyses.
  std::vector<std::string> Virtuals;
  std::string Bitcode;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Build, S.SeenBy, S.Machine, S.Is, S.ExportsByDefault,
                    S.IsUnoptimised, S.Ids, S.Matches, S.Virtuals, S.Bitcode);
  }
};

/// What a link command says of link-time optimisation. See Link/LinkFlags.h.
struct LinkOptions {
  static constexpr unsigned Unset = ~0U;

  /// The compiler's driver was given -flto, and this level.
  bool DriverUsesLTO = false;
  unsigned DriverLevel = Unset;
  /// The linker itself was given this level.
  unsigned LinkerLevel = Unset;
  unsigned ImportLimit = 100;
  /// --lto=full, which merges unified bitcode that was made for ThinLTO.
  bool ForcesRegularLTO = false;
  /// As a shared library does.
  bool ExportsSymbols = false;
  /// It promises that no code outside the program derives from its classes.
  bool SeesWholeProgram = false;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.DriverUsesLTO, S.DriverLevel, S.LinkerLevel,
                    S.ImportLimit, S.ForcesRegularLTO, S.ExportsSymbols,
                    S.SeesWholeProgram);
  }
};

/// The first release whose ThinLTO splits coroutines at the link, after it has
/// inlined other files' functions into them.
constexpr unsigned FirstToSplitAtLink = 20;
/// The first whose ThinLTO imports the target of a virtual call that CFI
/// checks.
constexpr unsigned FirstToImportCheckedCall = 21;

/// What one link has shown of one file's functions.
struct LinkOutcome {
  /// The releases whose views of the files were linked.
  Releases For;
  /// In the wire format.
  std::string Evidence;
  /// Of the linked sources, whose text and NOLINT comments count for findings.
  uint64_t Digest = 0;
  /// The functions of other files that a virtual call could be imported for.
  std::vector<std::string> Devirtualised = {};

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.For, S.Evidence, S.Digest, S.Devirtualised);
  }
};

/// The part that an analysis plays in a check of the link.
struct LinkRequest {
  enum class Step : uint8_t {
    None,
    /// Analyse as usual, and make the units too.
    Alongside,
    /// Only make them, if the file holds a construct and is built with LTO.
    UnitsOfConstructs,
    /// Only make them, whatever the file holds and however it is built.
    Units,
    /// Probe a linked module, with no parse.
    Probe,
    /// Make the findings of Outcomes.
    Judge,
  };

  Step Does = Step::None;
  /// If it is given, the one build to work on.
  std::string Build = {};
  /// Marks the file's functions, to tell them from others in a linked module.
  uint64_t Tag = 0;
  /// Those of each link that the file is known to be in.
  std::vector<LinkOptions> Options = {};
  std::vector<LinkOutcome> Outcomes = {};

  bool makesFindings() const {
    return Does != Step::UnitsOfConstructs && Does != Step::Units;
  }
  bool makesUnits() const { return Does != Step::None && Does <= Step::Units; }
  bool needsPlainFile() const { return Does >= Step::Units; }
  bool skips(const std::string &Name) const {
    return !Build.empty() && Build != Name;
  }

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Does, S.Build, S.Tag, S.Options, S.Outcomes);
  }
};

} // namespace thinice

#endif
