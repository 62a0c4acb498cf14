// What the preprocessor of each release says about the compiler. A release is
// never given a feature that the host lacks, since the host could not parse the
// code that uses it.

#ifndef THINICE_CONFIG_RELEASEFEATURES_H
#define THINICE_CONFIG_RELEASEFEATURES_H

#include "Catalogue/Releases.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace llvm {
class Triple;
} // namespace llvm

namespace thinice {

/// The first release with <coroutine>, and the first without the Coroutines TS.
constexpr unsigned FirstWithStdCoroutines = 14, FirstWithoutCoroutinesTS = 17;

/// A version number that a release has had or may have.
struct Version {
  llvm::VersionTuple Number;
  /// It stands for these, which reach to the next one.
  Releases Span;
};

/// From the oldest on. Their spans make up Releases::all().
llvm::ArrayRef<Version> allVersions();
/// The newest one that stands for any of \p Some, which is not empty.
const Version &newestAmong(const Releases &Some);

/// What the releases answer to one question, such as the value of a macro.
struct History {
  /// An answer is one of these, or an integer literal.
  static constexpr llvm::StringLiteral Undefined = "-", NoInteger = "*";

  llvm::StringRef in(unsigned Major) const;
  Releases where(llvm::function_ref<bool(llvm::StringRef)> Holds) const;

  /// Each answer with the first release that gives it, from the oldest on.
  llvm::SmallVector<std::pair<unsigned, llvm::StringRef>, 2> Steps;
};

/// The answers that were measured for the nearest target and standard.
class ReleaseAnswers {
public:
  ReleaseAnswers(const llvm::Triple &Target,
                 const clang::LangOptions &Language);

  bool knowsTest(llvm::StringRef Test) const { return Tests.contains(Test); }
  /// Those of `Test(Name)`, as in `__has_builtin(x)`, if they differ.
  std::optional<History> ofTest(llvm::StringRef Test,
                                llvm::StringRef Name) const;
  /// The definitions of a predefined macro, if they differ. \p InHost is the
  /// one that the command gives it, and shows which options are in force.
  std::optional<History> ofMacro(llvm::StringRef Name,
                                 llvm::StringRef InHost) const;
  /// Those of which ofMacro() may know.
  auto macros() const { return Macros.keys(); }

private:
  /// The histories of each, the one that fits the standard best first.
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>> Macros;
  /// The history of each argument, by the test.
  llvm::StringMap<llvm::StringMap<llvm::StringRef>> Tests;
};

} // namespace thinice

#endif
