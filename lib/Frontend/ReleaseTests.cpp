#include "Frontend/ReleaseTests.h"
#include "Frontend/ConstructTokens.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thinice {

/// The library defines it, but only for a compiler that has <coroutine>.
static constexpr llvm::StringLiteral LibraryCoroutines = "__cpp_lib_coroutine";
static constexpr llvm::StringLiteral VersionMacros[] = {
    "__clang_major__", "__clang_minor__", "__clang_patchlevel__"};
static constexpr llvm::StringLiteral PatchLevelMacros[] = {VersionMacros[1],
                                                           VersionMacros[2]};

ReleaseTests::ReleaseTests(Preprocessor &PP, const ReleaseMacros *Pretend)
    : ToolchainHeaders(PP), PP(PP), Pretend(Pretend),
      Own(Pretend ? Pretend->Release
                  : VersionTuple(LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR,
                                 LLVM_VERSION_PATCH)),
      Answers(PP.getTargetInfo().getTriple(), PP.getLangOpts()) {}

/// A definition as a History has it.
static std::string answerOf(const Preprocessor &PP, const MacroInfo *Info) {
  if (!Info)
    return History::Undefined.str();
  if (Info->isObjectLike() && Info->getNumTokens() == 1)
    if (std::string Text = PP.getSpelling(Info->getReplacementToken(0));
        llvm::isDigit(Text.front()) && llvm::all_of(Text, llvm::isAlnum))
      return Text;
  return History::NoInteger.str();
}

void ReleaseTests::readHostMacros() {
  auto Read = [&](StringRef Spelling, bool IsVersion) {
    Name *Macro = PP.getIdentifierInfo(Spelling);
    MacroInfo *Info = PP.getMacroInfo(Macro);
    // The driver passes that one macro on as if the command had defined it.
    if (Info && !Info->isBuiltinMacro() &&
        Spelling != "__GCC_HAVE_DWARF2_CFI_ASM" &&
        !PP.getSourceManager().isWrittenInBuiltinFile(Info->getDefinitionLoc()))
      return;
    std::string InHost = answerOf(PP, Info);
    std::optional<History> Values =
        IsVersion && Info ? History() : Answers.ofMacro(Spelling, InHost);
    if (!Values)
      return;
    Predefined[Macro] = {*Values, Info, InHost};
    if (valueOf(Macro, Own) != InHost)
      SetAside[Macro] = definitionOf(Macro, Own);
  };
  for (StringRef Spelling : VersionMacros)
    Read(Spelling, /*IsVersion=*/true);
  for (StringRef Spelling : Answers.macros())
    Read(Spelling, /*IsVersion=*/false);
  if (Own.getMajor() < FirstWithStdCoroutines)
    SetAside[PP.getIdentifierInfo(LibraryCoroutines)] = nullptr;
}

std::string ReleaseTests::valueOf(Name *Macro, VersionTuple In) const {
  const History &Values = Predefined.at(Macro).Values;
  if (!Values.Steps.empty())
    return Values.in(In.getMajor()).str();
  return llvm::utostr(Macro->getName() == VersionMacros[0] ? In.getMajor()
                      : Macro->getName() == VersionMacros[1]
                          ? In.getMinor().value_or(0)
                          : In.getSubminor().value_or(0));
}

MacroInfo *ReleaseTests::definitionOf(Name *Macro, VersionTuple In) {
  std::string Value = valueOf(Macro, In);
  if (Value == Predefined.at(Macro).ValueInHost)
    return Predefined.at(Macro).InHost;
  if (Value == History::Undefined)
    return nullptr;
  Token Number;
  Number.startToken();
  Number.setKind(tok::numeric_constant);
  PP.CreateString(Value, Number);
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
  if (!std::exchange(HasReadHostMacros, true))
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
  if (!IsTold)
    return false;
  if (Macro->getName() == LibraryCoroutines)
    has(FirstWithStdCoroutines, Word.getLocation());
  if (!Predefined.contains(Macro))
    return false;
  AreInMainFile |= PP.getSourceManager().isInMainFile(Word.getLocation());
  Uses.insert(Macro);
  return true;
}

/// No callback tells when a condition reads a name that is no macro as 0.
void ReleaseTests::seeIfUndefined(Name *Macro, SourceLocation At) {
  if (!Macro || Macro->hasMacroDefinition() || !Predefined.contains(Macro))
    return;
  AreInMainFile |= PP.getSourceManager().isInMainFile(At);
  AskedIfDefined.insert(Macro);
}

void ReleaseTests::MacroDefined(const Token &, const MacroDirective *New) {
  for (const Token &Word : New->getMacroInfo()->tokens()) {
    Name *Inner = Word.getIdentifierInfo();
    if (IsTold) {
      seeIfUndefined(Inner, Word.getLocation());
    } else if (SetAside.contains(Inner) && !SetAside[Inner] &&
               Inner->hasMacroDefinition() &&
               !PP.getMacroInfo(Inner)->isBuiltinMacro()) {
      // The host's UINT64_C needs __UINT64_C, also where the release's macros
      // are in force. It gets it under another name.
      Name *Alias =
          PP.getIdentifierInfo(("__thinice" + Inner->getName()).str());
      define(Alias, PP.getMacroInfo(Inner));
      const_cast<Token &>(Word).setIdentifierInfo(Alias);
    }
  }
}

/// This release's answer to the test, if it is not the host's.
std::optional<StringRef> ReleaseTests::answerTo(const Token &Test,
                                                StringRef Argument) {
  std::optional<History> All =
      Answers.ofTest(Test.getIdentifierInfo()->getName(), Argument);
  if (!All)
    return std::nullopt;
  AreInMainFile |= PP.getSourceManager().isInMainFile(Test.getLocation());
  StringRef Answer = All->in(Own.getMajor());
  SameFeatures = SameFeatures &
                 All->where([&](StringRef Other) { return Other == Answer; });
  if (Answer == All->in(LLVM_VERSION_MAJOR))
    return std::nullopt;
  return Answer;
}

void ReleaseTests::putBack(ArrayRef<Token> Words) {
  PP.EnterTokenStream(Words.copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
}

/// An argument for which every host gives \p Answer. Beside a lack of the
/// feature, that can only be the earlier date of an attribute.
static SmallVector<StringRef> argumentGiving(StringRef Kind, StringRef Answer) {
  if (Answer == "0" || Kind == "__is_identifier")
    return {"__thinice_unknown"};
  if (Answer != "1")
    return {Kind == "__has_c_attribute" ? "deprecated" : "fallthrough"};
  if (Kind == "__has_attribute")
    return {"cold"};
  return {"gnu", "::", "cold"};
}

/// Clang reads the parentheses of a built-in macro after its callback.
void ReleaseTests::answerFeature(const Token &Test) {
  StringRef Kind = Test.getIdentifierInfo()->getName();
  bool IsExact = Kind.ends_with("_builtin") || Kind == "__is_identifier";
  SmallVector<Token> Words(1);
  std::string Feature;
  PP.LexUnexpandedToken(Words.back());
  while (Words.back().isOneOf(tok::l_paren, tok::coloncolon) ||
         !wordOf(Words.back()).empty()) {
    PP.LexUnexpandedToken(Words.emplace_back());
    StringRef Part = wordOf(Words.back());
    if (!IsExact && Part.starts_with("__") && Part.ends_with("__"))
      Part = Part.trim('_');
    Feature += Words.back().is(tok::coloncolon) ? "::"
               : Part == "_Clang"               ? "clang"
                                                : Part;
  }
  if (std::optional<StringRef> Answer = answerTo(Test, Feature)) {
    Token Word = Words[1], Close = Words.back();
    Words.resize(1);
    for (StringRef Part : argumentGiving(Kind, *Answer)) {
      Word.setKind(Part == "::" ? tok::coloncolon : tok::identifier);
      Word.setIdentifierInfo(Part == "::" ? nullptr
                                          : PP.getIdentifierInfo(Part));
      Words.push_back(Word);
    }
    Words.push_back(Close);
  }
  putBack(Words);
}

void ReleaseTests::answerWarning(const Token &Test) {
  SmallVector<Token> Words(1);
  PP.LexUnexpandedToken(Words.back());
  if (Words.back().is(tok::l_paren)) {
    PP.LexUnexpandedToken(Words.emplace_back());
    std::string Flag = PP.getSpelling(Words.back());
    if (answerTo(Test, StringRef(Flag).trim('"')))
      PP.CreateString("\"-Wthinice-unknown\"", Words.back());
  }
  putBack(Words);
}

/// Whether clang's own folder is the only one that has \p Header.
bool ReleaseTests::isOnlyBuiltIn(StringRef Header) const {
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  return llvm::none_of(Search.search_dir_range(),
                       [&](const DirectoryLookup &Folder) {
                         return !Folder.getName().starts_with(
                                    Search.getHeaderSearchOpts().ResourceDir) &&
                                PP.getFileManager().getOptionalFileRef(
                                    (Folder.getName() + "/" + Header).str());
                       });
}

/// A release's own C++ library has the header for its kind of coroutines.
void ReleaseTests::answerInclude(const Token &Test) {
  SmallVector<Token> Words(1);
  PP.LexUnexpandedToken(Words.back());
  if (Words.back().is(tok::l_paren) &&
      !PP.LexHeaderName(Words.emplace_back())) {
    std::string Header = PP.getSpelling(Words.back());
    StringRef Path = StringRef(Header).trim("<>\"");
    if (Path == CoroutinesTSHeader)
      has(FirstWithoutCoroutinesTS, Test.getLocation());
    if (Header == "<coroutine>"
            ? !has(FirstWithStdCoroutines, Test.getLocation())
            : answerTo(Test, Path) && isOnlyBuiltIn(Path))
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
  } else if (Answers.knowsTest(Spelling)) {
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
  if (IsTold && Value != CVK_NotEvaluated)
    lexLine(PP, At, [&](const Token &Word) {
      if (Word.is(tok::raw_identifier))
        seeIfUndefined(PP.getIdentifierInfo(Word.getRawIdentifier()), At);
    });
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
    if (const History &Values = Predefined.at(Macro).Values;
        !Values.Steps.empty())
      Same = Same & Values.where([&](StringRef Other) {
        return (Other == History::Undefined) ==
               (Values.in(Own.getMajor()) == History::Undefined);
      });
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
    if (Predefined.contains(Macro))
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
