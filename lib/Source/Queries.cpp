#include "Source/Queries.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace thinice {

using CallList = std::vector<const Call *> Routine::*;
using CallEnd = Routine *Call::*;

static Routines spread(Routines Found, CallList Along, CallEnd To) {
  std::vector<const Routine *> Pending(Found.begin(), Found.end());
  for (size_t Index = 0; Index < Pending.size(); ++Index)
    for (const Call *Step : Pending[Index]->*Along)
      if (Step->Callee->isInlinable() && Found.insert(Step->*To).second)
        Pending.push_back(Step->*To);
  return Found;
}

Routines withInlinedCallees(Routines Start) {
  return spread(std::move(Start), &Routine::Calls, &Call::Callee);
}

Routines withInliningCallers(Routines Start) {
  return spread(std::move(Start), &Routine::Callers, &Call::Caller);
}

/// The routines in or below a recursion, which the optimiser can turn into a
/// loop: those that remain when the ones without callers are peeled away.
static Routines recursiveRoutines(const Program &P) {
  auto IsCall = [](const Call *Step) {
    return Step->How != Call::Kind::Indirect;
  };
  llvm::DenseMap<const Routine *, size_t> CallersLeft;
  std::vector<const Routine *> Peeled;
  for (const Routine &R : P.routines()) {
    CallersLeft[&R] = llvm::count_if(R.Callers, IsCall);
    if (!CallersLeft[&R])
      Peeled.push_back(&R);
  }
  for (size_t Index = 0; Index < Peeled.size(); ++Index)
    for (const Call *Step : Peeled[Index]->Calls)
      if (IsCall(Step) && !--CallersLeft[Step->Callee])
        Peeled.push_back(Step->Callee);
  Routines Remaining;
  for (auto [R, Left] : CallersLeft)
    if (Left)
      Remaining.insert(R);
  return Remaining;
}

/// The routines with a loop that no loop statement marks out.
static Routines unstructuredLoops(const Program &P) {
  Routines Found = recursiveRoutines(P);
  for (const Routine &R : P.routines())
    if (R.JumpsBack)
      Found.insert(&R);
  return Found;
}

Routines loopingRoutines(const Program &P) {
  Routines Found = unstructuredLoops(P);
  for (const Routine *R : P.holding<ForStmt, WhileStmt, CXXForRangeStmt>())
    Found.insert(R);
  for (const Site<DoStmt> &Do : P.sites<DoStmt>())
    if (isLoop(*Do.Node))
      Found.insert(Do.In);
  return Found;
}

Routines repeatedRoutines(const Program &P) {
  Routines Found = unstructuredLoops(P);
  for (const Call &Step : P.calls())
    if ((Step.InLoop || Step.How == Call::Kind::Indirect) &&
        Step.Callee->isInlinable())
      Found.insert(Step.Callee);
  return withInlinedCallees(std::move(Found));
}

Routines coroutineCode(const Program &P) {
  return withInlinedCallees(P.holding<CoroutineBodyStmt>());
}

std::vector<Site<>> tryStatements(const Program &P) {
  std::vector<Site<>> Found;
  for (const Site<CXXTryStmt> &Try : P.sites<CXXTryStmt>())
    Found.push_back({Try.Node, Try.Parent, Try.In, Try.InLoop});
  for (const Site<SEHTryStmt> &Try : P.sites<SEHTryStmt>())
    if (Try->getExceptHandler())
      Found.push_back({Try.Node, Try.Parent, Try.In, Try.InLoop});
  return Found;
}

bool hasBranchHints(const Program &P) {
  return llvm::any_of(P.sites<AttributedStmt>(),
                      [](const Site<AttributedStmt> &Marked) {
                        return Stmt::getLikelihood(Marked.Node) !=
                               Stmt::LH_None;
                      }) ||
         llvm::any_of(P.sites<CallExpr>(), [](const Site<CallExpr> &Hint) {
           unsigned Callee = Hint->getBuiltinCallee();
           return Callee == Builtin::BI__builtin_expect ||
                  Callee == Builtin::BI__builtin_expect_with_probability;
         });
}

} // namespace thinice
