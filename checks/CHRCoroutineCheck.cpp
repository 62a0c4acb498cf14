// thinice-chr-coroutine: a coroutine or an await_suspend that may be inlined
// into a region that control height reduction clones.

#include "Checks.h"
#include "Rewrites.h"
#include "Source/Queries.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thinice {

static void proposeCoroutineCalls(Proposals &Out, const Routines &Coroutines) {
  for (const Call &Use : Out.Code.calls())
    if (Coroutines.contains(Use.Callee) && Use.Callee->isInlinable())
      Out.add({"chr-coro-id", "chr-region-with-coroutine"}, Use).Fix =
          addNoInline(*Use.Callee->function());
}

static const FunctionDecl *awaitSuspendOf(const CoroutineSuspendExpr &Await) {
  // A returned handle is wrapped in a call to its address().
  SmallVector<const Stmt *> Pending{Await.getSuspendExpr()};
  while (!Pending.empty()) {
    const Stmt *Next = Pending.pop_back_val();
    const auto *Invocation = dyn_cast_or_null<CallExpr>(Next);
    const FunctionDecl *Callee =
        Invocation ? Invocation->getDirectCallee() : nullptr;
    if (Callee && Callee->getNameAsString() == "await_suspend")
      return Callee;
    if (Next)
      llvm::append_range(Pending, Next->children());
  }
  return nullptr;
}

static void proposeSuspensions(Proposals &Out) {
  Routines Branching =
      Out.Code.holding<IfStmt, SwitchStmt, AbstractConditionalOperator, ForStmt,
                       WhileStmt, DoStmt, CXXForRangeStmt>();
  for (const Site<BinaryOperator> &Operator : Out.Code.sites<BinaryOperator>())
    if (Operator->isLogicalOp())
      Branching.insert(Operator.In);
  Branching = withInliningCallers(std::move(Branching));

  for (const auto &Await : Out.Code.sites<CoroutineSuspendExpr>()) {
    const Routine *Suspend =
        Out.Code.find(Program::identify(awaitSuspendOf(*Await.Node)));
    if (Suspend && Suspend->isInlinable() && Branching.contains(Suspend))
      Out.add({"chr-coro-save"}, Await).Fix = addNoInline(*Suspend->function());
  }
}

void proposeCHRCoroutine(Proposals &Out) {
  Routines Coroutines = Out.Code.holding<CoroutineBodyStmt>();
  if (!Out.Build.runsCHR() || Coroutines.empty())
    return;
  if (Out.Build.HasProfile || hasBranchHints(Out.Code))
    proposeCoroutineCalls(Out, Coroutines);
  if (Out.Build.HasProfile)
    proposeSuspensions(Out);
}

} // namespace thinice
