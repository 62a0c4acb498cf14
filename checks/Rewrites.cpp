#include "Rewrites.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace thinice {

static StringRef textOf(SourceRange Range, const ASTContext &Context) {
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Range),
                              Context.getSourceManager(),
                              Context.getLangOpts());
}

static SourceLocation endOfToken(SourceLocation Token,
                                 const ASTContext &Context) {
  return Lexer::getLocForEndOfToken(Token, 0, Context.getSourceManager(),
                                    Context.getLangOpts());
}

Rewrite addNoInline(const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  Rewrite Fix{"mark '" + Function.getNameAsString() + "' noinline", {}};
  if (const auto *Always = Function.getAttr<AlwaysInlineAttr>()) {
    SourceLocation Name = Always->getRange().getEnd();
    if (textOf(Name, Context).trim('_') == "always_inline")
      Fix.Edits = {FixItHint::CreateReplacement(Name, "noinline")};
  } else if (!isLambdaCallOperator(&Function)) {
    Fix.Edits = {FixItHint::CreateInsertion(Function.getInnerLocStart(),
                                            "__attribute__((noinline)) ")};
  } else if (FunctionTypeLoc Type = Function.getFunctionTypeLoc();
             Type && Type.getRParenLoc().isValid()) {
    Fix = {"mark the lambda noinline",
           {FixItHint::CreateInsertion(endOfToken(Type.getRParenLoc(), Context),
                                       " __attribute__((noinline))")}};
  }
  return Fix;
}

Rewrite applyDeMorgan(const Site<UnaryOperator> &Not,
                      const ASTContext &Context) {
  const auto *Group = dyn_cast<ParenExpr>(Not->getSubExpr()->IgnoreImpCasts());
  const auto *Logic =
      Group ? dyn_cast<BinaryOperator>(Group->getSubExpr()) : nullptr;
  if (!Logic || !Logic->isLogicalOp())
    return {};
  Rewrite Fix{"negate each operand instead", {}};
  // The parentheses stay, so the precedence around them does not matter.
  Fix.Edits.push_back(FixItHint::CreateRemoval(Not->getOperatorLoc()));
  Fix.Edits.push_back(FixItHint::CreateReplacement(
      Logic->getOperatorLoc(), Logic->getOpcode() == BO_LAnd ? "||" : "&&"));
  for (const Expr *Operand : {Logic->getLHS(), Logic->getRHS()}) {
    const Expr *Written = Operand->IgnoreUnlessSpelledInSource();
    // A class may give ! another meaning.
    if (!Written->getType()->isScalarType() ||
        Written->getType()->isEnumeralType())
      return {};
    bool BindsTightly =
        isa<ParenExpr>(Operand->IgnoreImpCasts()) ||
        !isa<BinaryOperator, CXXOperatorCallExpr, CXXRewrittenBinaryOperator>(
            Operand->IgnoreImplicit());
    Fix.Edits.push_back(FixItHint::CreateInsertion(Operand->getBeginLoc(),
                                                   BindsTightly ? "!" : "!("));
    if (!BindsTightly)
      Fix.Edits.push_back(FixItHint::CreateInsertion(
          endOfToken(Operand->getEndLoc(), Context), ")"));
  }
  return Fix;
}

/// Adds \p Statement on a line after \p Asm, if that has a block to itself.
static std::optional<FixItHint> insertAfter(const Site<GCCAsmStmt> &Asm,
                                            const Twine &Statement,
                                            const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  if (!isa_and_nonnull<CompoundStmt>(Asm.Parent) ||
      Asm->getBeginLoc().isMacroID())
    return std::nullopt;
  SourceLocation End = Lexer::findLocationAfterToken(
      Asm->getEndLoc(), tok::semi, Sources, Context.getLangOpts(), false);
  if (End.isInvalid())
    return std::nullopt;
  StringRef Newline = Sources.getBufferData(Sources.getFileID(End)).detectEOL();
  StringRef Indent = Lexer::getIndentationForLine(Asm->getBeginLoc(), Sources);
  return FixItHint::CreateInsertion(End, (Newline + Indent + Statement).str());
}

/// "asm" is no keyword in ISO C.
static StringRef asmKeyword(const ASTContext &Context) {
  const LangOptions &Language = Context.getLangOpts();
  return Language.CPlusPlus || Language.GNUKeywords ? "asm" : "__asm__";
}

Rewrite passThroughEmptyAsm(const Site<GCCAsmStmt> &Asm, const Expr &Output,
                            const ASTContext &Context) {
  StringRef Pointer = textOf(Output.getSourceRange(), Context);
  if (Pointer.empty() || Output.HasSideEffects(Context))
    return {};
  std::optional<FixItHint> Edit = insertAfter(
      Asm, asmKeyword(Context) + "(\"\" : \"+r\"(" + Pointer + "));", Context);
  if (!Edit)
    return {};
  return {("pass '" + Pointer + "' through an empty asm").str(), {*Edit}};
}

/// Renames "[Old]" in the template. False if a macro hides one of them.
static bool renameInTemplate(const GCCAsmStmt &Asm, StringRef Old,
                             StringRef New, const ASTContext &Context,
                             Rewrite &Fix) {
  std::string Reference = ("[" + Old + "]").str();
  SmallVector<GCCAsmStmt::AsmStringPiece> Pieces;
  unsigned ErrorOffset = 0;
  Asm.AnalyzeAsmString(Pieces, Context, ErrorOffset);
  auto Left = llvm::count_if(Pieces, [&](const auto &Piece) {
    return Piece.isOperand() &&
           StringRef(Piece.getString()).contains(Reference);
  });
  StringRef Text = textOf(Asm.getSourceRange(), Context);
  for (size_t At = 0; Left && (At = Text.find(Reference, At)) != Text.npos;
       --Left) {
    SourceLocation Name = Asm.getBeginLoc().getLocWithOffset(int(++At));
    Fix.Edits.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(Name,
                                      Name.getLocWithOffset(int(Old.size()))),
        New));
  }
  return Left == 0;
}

Rewrite giveOwnLabels(const Site<GCCAsmStmt> &Asm, llvm::StringSet<> &Taken,
                      const ASTContext &Context) {
  if (Asm->getBeginLoc().isMacroID())
    return {};
  Rewrite Fix{"give the asm goto a label of its own", {}};
  std::string Landings;
  for (const AddrLabelExpr *Label : Asm->labels()) {
    StringRef Old = Label->getLabel()->getName();
    std::string New = (Old + "_from_asm").str();
    for (unsigned Number = 2;
         Context.Idents.find(New) != Context.Idents.end() ||
         !Taken.insert(New).second;
         ++Number)
      New = (Old + "_from_asm" + Twine(Number)).str();
    if (!renameInTemplate(*Asm.Node, Old, New, Context, Fix))
      return {};
    Fix.Edits.push_back(
        FixItHint::CreateReplacement(Label->getLabelLoc(), New));
    Landings += (" " + New + ": " + asmKeyword(Context) +
                 " volatile(\"\"); goto " + Old + ";")
                    .str();
  }
  std::optional<FixItHint> Edit =
      insertAfter(Asm, "if (0) {" + Landings + " }", Context);
  if (!Edit)
    return {};
  Fix.Edits.push_back(*Edit);
  return Fix;
}

} // namespace thinice
