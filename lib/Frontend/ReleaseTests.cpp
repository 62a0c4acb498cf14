#include "Frontend/ReleaseTests.h"
#include "Frontend/ConstructTokens.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thinice {

/// The library defines it, but only for a compiler that has <coroutine>.
static constexpr llvm::StringLiteral LibraryCoroutines = "__cpp_lib_coroutine";
static constexpr llvm::StringLiteral PatchLevelMacros[] = {
    "__clang_minor__", "__clang_patchlevel__"};

ReleaseTests::ReleaseTests(Preprocessor &PP, const ReleaseMacros *Pretend)
    : ToolchainHeaders(PP), PP(PP), Pretend(Pretend),
      Own(Pretend ? Pretend->Release
                  : VersionTuple(LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR,
                                 LLVM_VERSION_PATCH)) {}

void ReleaseTests::readHostMacros() {
  for (StringRef Spelling : releaseMacros()) {
    Name *Macro = PP.getIdentifierInfo(Spelling);
    const MacroInfo *Info = PP.getMacroInfo(Macro);
    if (!Info || Info->getNumTokens() != 1 ||
        !PP.getSourceManager().isWrittenInBuiltinFile(Info->getDefinitionLoc()))
      continue;
    std::string Text = PP.getSpelling(Info->getReplacementToken(0));
    unsigned Value = 0;
    if (StringRef(Text).rtrim('L').getAsInteger(10, Value))
      continue;
    HostValues[Macro] = Value;
    if (valueOf(Macro, Own) != Value)
      SetAside[Macro] = definitionOf(Macro, Own);
  }
  if (Own.getMajor() < FirstWithStdCoroutines)
    SetAside[PP.getIdentifierInfo(LibraryCoroutines)] = nullptr;
}

std::optional<unsigned> ReleaseTests::valueOf(Name *Macro,
                                              VersionTuple In) const {
  return valueOfMacro(Macro->getName(), In, HostValues.lookup(Macro));
}

MacroInfo *ReleaseTests::definitionOf(Name *Macro, VersionTuple In) {
  std::optional<unsigned> Value = valueOf(Macro, In);
  if (!Value)
    return nullptr;
  Token Number;
  Number.startToken();
  Number.setKind(tok::numeric_constant);
  bool IsLong = Macro->getName().starts_with("__cpp_");
  PP.CreateString(llvm::utostr(*Value) + (IsLong ? "L" : ""), Number);
  MacroInfo *Info = PP.AllocateMacroInfo(Number.getLocation());
  Info->setDefinitionEndLoc(Number.getLocation());
  Info->setTokens(Number, PP.getPreprocessorAllocator());
  return Info;
}

void ReleaseTests::define(Name *Macro, MacroInfo *As) {
  MacroInfo *Now = PP.getMacroInfo(Macro);
  if (As == Now)
    return;
  SourceLocation At =
      PP.getSourceManager().getLocForStartOfFile(PP.getPredefinesFileID());
  if (As)
    PP.appendDefMacroDirective(Macro, As, At);
  else
    PP.appendMacroDirective(
        Macro,
        new (PP.getPreprocessorAllocator().Allocate<UndefMacroDirective>())
            UndefMacroDirective(At));
}

void ReleaseTests::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                    SrcMgr::CharacteristicKind Kind,
                                    FileID Previous, SourceLocation At) {
  ToolchainHeaders::LexedFileChanged(File, Reason, Kind, Previous, At);
  // The main file is entered first, before any macro is defined.
  if (PP.getPredefinesFileID().isInvalid())
    return;
  bool Tells = !isInside() && (!Pretend || Pretend->InSystemHeaders ||
                               !SrcMgr::isSystem(Kind));
  if (std::exchange(IsTold, Tells) == Tells)
    return;
  if (HostValues.empty())
    readHostMacros();
  for (auto &[Macro, Other] : SetAside)
    define(Macro, std::exchange(Other, PP.getMacroInfo(Macro)));
}

/// Whether this release has what came with release \p First.
bool ReleaseTests::has(unsigned First, SourceLocation At) {
  if (First <= Releases::Oldest || First > LLVM_VERSION_MAJOR)
    return true;
  const SourceManager &Sources = PP.getSourceManager();
  AreInMainFile |= Sources.isInMainFile(At);
  bool Has = Own.getMajor() >= First;
  SameFeatures = Has ? SameFeatures & Releases::from(First)
                     : SameFeatures - Releases::from(First);
  return Has;
}

void ReleaseTests::InclusionDirective(SourceLocation At, const Token &Keyword,
                                      StringRef Header, bool IsAngled,
                                      CharSourceRange Range,
                                      OptionalFileEntryRef File,
                                      StringRef Folder, StringRef Relative,
                                      const Module *Suggested, bool IsImported,
                                      SrcMgr::CharacteristicKind Kind) {
  ToolchainHeaders::InclusionDirective(At, Keyword, Header, IsAngled, Range,
                                       File, Folder, Relative, Suggested,
                                       IsImported, Kind);
  if (Header != CoroutinesTSHeader)
    return;
  if (File)
    IncludesCoroutinesTS = true;
  else
    has(FirstWithoutCoroutinesTS, At);
}

bool ReleaseTests::seeMacro(const Token &Word, llvm::DenseSet<Name *> &Uses) {
  Name *Macro = Word.getIdentifierInfo();
  if (!IsTold || !Macro->getName().starts_with("__c"))
    return false;
  if (Macro->getName() == LibraryCoroutines)
    has(FirstWithStdCoroutines, Word.getLocation());
  if (!HostValues.contains(Macro))
    return false;
  AreInMainFile |= PP.getSourceManager().isInMainFile(Word.getLocation());
  Uses.insert(Macro);
  return true;
}

void ReleaseTests::putBack(ArrayRef<Token> Words) {
  PP.EnterTokenStream(Words.copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
}

/// Clang reads the parentheses of a built-in macro after its callback.
void ReleaseTests::answerFeature(const Token &Test) {
  StringRef Kind = Test.getIdentifierInfo()->getName();
  SmallVector<Token> Words(1);
  std::string Feature;
  PP.LexUnexpandedToken(Words.back());
  while (Words.back().isOneOf(tok::l_paren, tok::coloncolon) ||
         !wordOf(Words.back()).empty()) {
    PP.LexUnexpandedToken(Words.emplace_back());
    StringRef Part = wordOf(Words.back());
    if (Kind != "__has_builtin" && Part.starts_with("__") &&
        Part.ends_with("__"))
      Part = Part.trim('_');
    Feature += Words.back().is(tok::coloncolon) ? "::"
               : Part == "_Clang"               ? "clang"
                                                : Part;
  }
  if (!has(firstReleaseWith(Kind, Feature), Test.getLocation())) {
    Token &Last = Words[Words.size() - 2];
    Last.setKind(tok::identifier);
    Last.setIdentifierInfo(PP.getIdentifierInfo("__thinice_unknown"));
  }
  putBack(Words);
}

void ReleaseTests::answerWarning(const Token &Test) {
  SmallVector<Token> Words(1);
  PP.LexUnexpandedToken(Words.back());
  if (Words.back().is(tok::l_paren)) {
    PP.LexUnexpandedToken(Words.emplace_back());
    std::string Flag = PP.getSpelling(Words.back());
    if (!has(firstReleaseWith("__has_warning", StringRef(Flag).trim('"')),
             Test.getLocation()))
      PP.CreateString("\"-Wthinice-unknown\"", Words.back());
  }
  putBack(Words);
}

/// A release's own C++ library has the header for its kind of coroutines.
void ReleaseTests::answerInclude(const Token &Test) {
  SmallVector<Token> Words(1);
  PP.LexUnexpandedToken(Words.back());
  if (Words.back().is(tok::l_paren) &&
      !PP.LexHeaderName(Words.emplace_back())) {
    std::string Header = PP.getSpelling(Words.back());
    if (StringRef(Header).trim("<>") == CoroutinesTSHeader)
      has(FirstWithoutCoroutinesTS, Test.getLocation());
    if (Header == "<coroutine>" &&
        !has(FirstWithStdCoroutines, Test.getLocation()))
      PP.CreateString("<thinice/unknown>", Words.back());
  }
  putBack(Words);
}

void ReleaseTests::MacroExpands(const Token &Word, const MacroDefinition &Macro,
                                SourceRange, const MacroArgs *) {
  if (!IsTold)
    return;
  StringRef Spelling = Word.getIdentifierInfo()->getName();
  if (!Macro.getMacroInfo()->isBuiltinMacro()) {
    if (PP.isParsingIfOrElifDirective())
      ConditionUsesValue |= seeMacro(Word, UsedInConditions);
    else
      seeMacro(Word, UsedInCode);
  } else if (Spelling == "__has_include") {
    answerInclude(Word);
  } else if (Spelling == "__has_warning") {
    answerWarning(Word);
  } else if (llvm::is_contained({"__has_attribute", "__has_builtin",
                                 "__has_cpp_attribute", "__has_extension",
                                 "__has_feature"},
                                Spelling)) {
    answerFeature(Word);
  }
}

void ReleaseTests::capture(Name *Macro, MacroState &Into) const {
  MacroInfo *Info = PP.getMacroInfo(Macro);
  if (Into.insert({Macro, Info}).second && Info)
    for (const Token &Word : Info->tokens())
      if (Name *Inner = Word.getIdentifierInfo())
        capture(Inner, Into);
}

void ReleaseTests::If(SourceLocation At, SourceRange,
                      ConditionValueKind Value) {
  if (!std::exchange(ConditionUsesValue, false))
    return;
  Condition New{"", Value == CVK_True, {}};
  lexLine(PP, At, [&](const Token &Word) {
    if (Word.getLocation() == At)
      return;
    std::string Spelling = PP.getSpelling(Word);
    New.Text += (Word.hasLeadingSpace() ? " " : "") + Spelling;
    if (Word.is(tok::raw_identifier))
      capture(PP.getIdentifierInfo(Spelling), New.Macros);
  });
  Conditions.push_back(std::move(New));
}

Releases ReleaseTests::sameValues(const llvm::DenseSet<Name *> &Macros) const {
  Releases Same = Releases::all();
  for (Name *Macro : Macros)
    for (const Version &Other : allVersions())
      if (valueOf(Macro, Other.Number) != valueOf(Macro, Own))
        Same = Same - Other.Span;
  return Same;
}

Releases ReleaseTests::sameFeatures() const {
  Releases Same = SameFeatures;
  if (Pretend)
    Same = Same - newestAmong(Releases::only(Own)).Span.later();
  for (Name *Macro : AskedIfDefined)
    for (unsigned Major = Releases::Oldest; Major < LLVM_VERSION_MAJOR; ++Major)
      if (valueOf(Macro, VersionTuple(Major, 0, 0)).has_value() !=
          valueOf(Macro, Own).has_value())
        Same = Same - Releases::only(Major);
  // The host does not define it, so its mere mention has to count.
  const IdentifierTable &Names = PP.getIdentifierTable();
  if (auto TS = Names.find("__cpp_coroutines");
      TS != Names.end() && !TS->second->hadMacroDefinition() &&
      PP.getLangOpts().Coroutines)
    Same = Same & Releases::from(FirstWithoutCoroutinesTS);
  return Same;
}

Releases ReleaseTests::sameAnswers() const {
  // What a precompiled header has asked is not known.
  if (!PP.getPreprocessorOpts().ImplicitPCHInclude.empty())
    return Releases::only(Own);
  return sameFeatures() & sameValues(UsedInConditions) & sameValues(UsedInCode);
}

Releases ReleaseTests::sameValuesInCode(bool WithPatchLevel) const {
  llvm::DenseSet<Name *> Macros = UsedInCode;
  if (!WithPatchLevel)
    for (StringRef Spelling : PatchLevelMacros)
      Macros.erase(PP.getIdentifierInfo(Spelling));
  return sameValues(Macros);
}

bool ReleaseTests::isPatchLevel(const Token &Word) const {
  if (UsedInCode.empty() || Word.isNot(tok::numeric_constant))
    return false;
  Location Spelt = PP.getSourceManager().getSpellingLoc(Word.getLocation());
  return llvm::any_of(PatchLevelMacros, [&](StringRef Spelling) {
    const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Spelling));
    return Info && Info->getDefinitionEndLoc() == Spelt;
  });
}

/// Preprocesses one copy of the conditional for each set of values, and defines
/// the macros anew before each.
Releases ReleaseTests::sameOutcome(const Condition &Tested,
                                   const Releases &Among) {
  llvm::DenseSet<Name *> Varying;
  for (auto [Macro, Info] : Tested.Macros) {
    define(Macro, Info);
    if (HostValues.contains(Macro))
      Varying.insert(Macro);
  }
  // Its own release comes first, to show that the copy is faithful.
  std::vector<Version> Trials{{Own, Releases()}};
  for (const Version &Other : allVersions()) {
    if (!Other.Span.overlaps(Among))
      continue;
    if (llvm::any_of(Varying, [&](Name *Macro) {
          return valueOf(Macro, Other.Number) !=
                 valueOf(Macro, Trials.back().Number);
        }))
      Trials.push_back(Other);
    else
      Trials.back().Span = Trials.back().Span | Other.Span;
  }
  std::string Copies;
  for (size_t Count = Trials.size(); Count; --Count)
    Copies += "#if " + Tested.Text + "\n1\n#else\n;\n#endif\n";
  PP.EnterSourceFile(PP.getSourceManager().createFileID(
                         llvm::MemoryBuffer::getMemBufferCopy(Copies)),
                     nullptr, SourceLocation());
  Releases Same;
  bool IsFaithful = true;
  Token Outcome;
  for (const Version &Trial : Trials) {
    for (Name *Macro : Varying)
      define(Macro, definitionOf(Macro, Trial.Number));
    PP.Lex(Outcome);
    if (Outcome.is(tok::eof))
      return sameValues(Varying);
    if (Outcome.is(tok::numeric_constant) == Tested.Holds)
      Same = Same | Trial.Span;
    else if (&Trial == &Trials.front())
      IsFaithful = false;
  }
  PP.Lex(Outcome);
  return IsFaithful ? Same : sameValues(Varying);
}

Releases ReleaseTests::sameBranches() {
  Releases Same = sameFeatures();
  // Another release's values may divide by zero.
  PP.getDiagnostics().setSuppressAllDiagnostics(true);
  for (const Condition &Tested : std::exchange(Conditions, {}))
    Same = Same & sameOutcome(Tested, Same);
  return Same | newestAmong(Releases::only(Own)).Span;
}

} // namespace thinice
