// Makes the preprocessor answer as another release's would, and finds the
// releases for which it would have taken the same course.
//
// The macros are exchanged whenever the preprocessor enters or leaves the
// toolchain's headers. A test such as __has_builtin is built into clang, so for
// a release that answers otherwise, its argument is replaced by one for which
// the host gives that answer.

#ifndef THINICE_FRONTEND_RELEASETESTS_H
#define THINICE_FRONTEND_RELEASETESTS_H

#include "Config/ReleaseFeatures.h"
#include "Frontend/ToolchainHeaders.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/MacroInfo.h"
#include "llvm/ADT/MapVector.h"

namespace thinice {

/// The release that the source is told it is compiled by.
struct ReleaseMacros {
  ReleaseMacros(llvm::VersionTuple Release, const clang::LangOptions &Language)
      : Release(Release),
        HasCoroutinesTS(Language.Coroutines &&
                        Release.getMajor() < FirstWithoutCoroutinesTS) {}

  llvm::VersionTuple Release;
  bool HasCoroutinesTS;
  /// Whether libraries in system headers are told too.
  bool InSystemHeaders = true;
};

class ReleaseTests : public ToolchainHeaders {
public:
  /// \p Pretend is null for the host.
  ReleaseTests(clang::Preprocessor &PP, const ReleaseMacros *Pretend);

  /// Releases that get the same answer to everything that was asked. For a
  /// pretended release it holds no later one: a macro that is not defined can
  /// be tested unseen.
  Releases sameAnswers() const;
  /// All the releases that take the same branches, though a macro may have
  /// another value. Once the unit has ended, it has the preprocessor evaluate
  /// each condition that names such a macro again, for each release.
  Releases sameBranches();
  /// Releases for which the macros that are used in code have the same values.
  Releases sameValuesInCode(bool WithPatchLevel) const;
  /// Whether \p Word is the value of the minor number or the patch level.
  bool isPatchLevel(const clang::Token &Word) const;

  bool areInMainFile() const { return AreInMainFile; }
  bool includesCoroutinesTS() const { return IncludesCoroutinesTS; }

private:
  using Location = clang::SourceLocation;
  using Definition = clang::MacroDefinition;
  using Name = clang::IdentifierInfo;
  using MacroState = llvm::MapVector<Name *, clang::MacroInfo *>;

  /// A predefined macro that differs between releases.
  struct ReleaseMacro {
    /// Empty for the parts of the version.
    History Values;
    /// Null if the host does not define it.
    clang::MacroInfo *InHost;
    std::string ValueInHost;
  };

  struct Condition {
    std::string Text;
    bool Holds;
    /// All that it names, directly or not, as they were defined at the time.
    MacroState Macros;
  };

  void InclusionDirective(Location At, const clang::Token &Keyword,
                          llvm::StringRef Header, bool IsAngled,
                          clang::CharSourceRange Range,
                          clang::OptionalFileEntryRef File,
                          llvm::StringRef Folder, llvm::StringRef Relative,
                          const clang::Module *Suggested, bool IsImported,
                          clang::SrcMgr::CharacteristicKind Kind) override;
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind,
                        clang::FileID Previous, Location At) override;
  void MacroExpands(const clang::Token &Word, const Definition &Macro,
                    clang::SourceRange, const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &,
                    const clang::MacroDirective *New) override;
  void Defined(const clang::Token &Word, const Definition &,
               clang::SourceRange) override {
    seeMacro(Word, AskedIfDefined);
  }
  void Ifdef(Location, const clang::Token &Word, const Definition &) override {
    seeMacro(Word, AskedIfDefined);
  }
  void Ifndef(Location, const clang::Token &Word, const Definition &) override {
    seeMacro(Word, AskedIfDefined);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(Location, const clang::Token &Word,
               const Definition &) override {
    seeMacro(Word, AskedIfDefined);
  }
  void Elifndef(Location, const clang::Token &Word,
                const Definition &) override {
    seeMacro(Word, AskedIfDefined);
  }
  void If(Location At, clang::SourceRange, ConditionValueKind Value) override;
  void Elif(Location At, clang::SourceRange Range, ConditionValueKind Value,
            Location) override {
    If(At, Range, Value);
  }

  void readHostMacros();
  std::string valueOf(Name *Macro, llvm::VersionTuple In) const;
  clang::MacroInfo *definitionOf(Name *Macro, llvm::VersionTuple In);
  void define(Name *Macro, clang::MacroInfo *As);
  void capture(Name *Macro, MacroState &Into) const;
  bool seeMacro(const clang::Token &Word, llvm::DenseSet<Name *> &Uses);
  void seeIfUndefined(Name *Macro, Location At);
  bool has(unsigned First, Location At);
  std::optional<llvm::StringRef> answerTo(const clang::Token &Test,
                                          llvm::StringRef Argument);
  bool isOnlyBuiltIn(llvm::StringRef Header) const;
  void answerFeature(const clang::Token &Test);
  void answerWarning(const clang::Token &Test);
  void answerInclude(const clang::Token &Test);
  void putBack(llvm::ArrayRef<clang::Token> Words);
  Releases sameValues(const llvm::DenseSet<Name *> &Macros) const;
  Releases sameFeatures() const;
  Releases sameOutcome(const Condition &Tested, const Releases &Among);

  clang::Preprocessor &PP;
  const ReleaseMacros *Pretend;
  llvm::VersionTuple Own;
  ReleaseAnswers Answers;
  /// Without those that the command defines itself.
  llvm::DenseMap<Name *, ReleaseMacro> Predefined;
  /// The host's definitions while the release's are in force, and vice versa.
  MacroState SetAside;
  /// Whether the current file gets the release's answers.
  bool IsTold = false;
  bool HasReadHostMacros = false;

  /// What __has_builtin and its kin leave of all the releases.
  Releases SameFeatures = Releases::all();
  llvm::DenseSet<Name *> AskedIfDefined, UsedInConditions, UsedInCode;
  std::vector<Condition> Conditions;
  bool ConditionUsesValue = false;
  bool AreInMainFile = false;
  bool IncludesCoroutinesTS = false;
};

} // namespace thinice

#endif
