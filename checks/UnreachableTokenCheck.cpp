// thinice-unreachable-token: a try or a suspension in a function for which
// clang may emit code that nothing leads to.

#include "Checks.h"
#include "Source/Queries.h"
#include "Source/SourceCheck.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thinice {

/// Clang drops plain dead statements, but not a label, the block after a do or
/// a try, the rest of an expression, or a handler that inlining orphans.
static Routines mayEmitDeadCode(const Program &P) {
  Routines Found = P.holding<LabelStmt, DoStmt, CXXThrowExpr>();
  Routines Trying;
  for (const Site<> &Try : tryStatements(P))
    if (!Trying.insert(Try.In).second ||
        isa_and_nonnull<CoroutineBodyStmt>(Try.In->Declaration->getBody()))
      Found.insert(Try.In);
  auto Consider = [&](const Routine *In, const FunctionDecl *Callee) {
    if (Callee && (Callee->isNoReturn() || Callee->hasAttr<AlwaysInlineAttr>()))
      Found.insert(In);
  };
  for (const Site<CallExpr> &Invocation : P.sites<CallExpr>())
    Consider(Invocation.In, Invocation->getDirectCallee());
  for (const Site<CXXConstructExpr> &Construct : P.sites<CXXConstructExpr>())
    Consider(Construct.In, Construct->getConstructor());
  for (const Call &Use : P.calls())
    Consider(Use.Caller, Use.Callee->function());
  return Found;
}

void proposeUnreachableToken(Proposals &Out) {
  std::vector<Site<>> Handlers;
  if (Out.Build.usesFunclets())
    Handlers = tryStatements(Out.Code);
  auto Suspensions = Out.Code.sites<CoroutineSuspendExpr>();
  if (Handlers.empty() && Suspensions.empty())
    return;
  Routines Suspect = mayEmitDeadCode(Out.Code);
  for (const Site<> &Try : Handlers)
    if (Suspect.contains(Try.In))
      Out.add({"unreachable-token"}, Try);
  for (const Site<CoroutineSuspendExpr> &Await : Suspensions)
    if (Suspect.contains(Await.In))
      Out.add({"unreachable-token"}, Await);
}

} // namespace thinice
