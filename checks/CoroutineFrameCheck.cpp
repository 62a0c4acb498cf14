// thinice-coroutine-frame: values in a coroutine, or inlined into one, that its
// frame cannot hold.

#include "Checks.h"
#include "Source/Queries.h"
#include "Source/SourceCheck.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace thinice {

/// 32-bit MSVC builds such an argument in place, on the stack.
static bool isPassedInPlace(const Expr *Argument) {
  const RecordDecl *Record = Argument->getType()->getAsRecordDecl();
  return Argument->isPRValue() && Record && !Record->canPassInRegisters();
}

template <class CallType>
static void proposeInAlloca(Proposals &Out, const Routines &Inside) {
  for (const Site<CallType> &Invocation : Out.Code.sites<CallType>())
    if (Inside.contains(Invocation.In) &&
        llvm::any_of(Invocation->arguments(), isPassedInPlace))
      Out.add({"coro-inalloca"}, Invocation);
}

static bool isAlloca(const CallExpr &Invocation) {
  switch (Invocation.getBuiltinCallee()) {
  case Builtin::BIalloca:
  case Builtin::BI_alloca:
  case Builtin::BI__builtin_alloca:
  case Builtin::BI__builtin_alloca_uninitialized:
  case Builtin::BI__builtin_alloca_with_align:
  case Builtin::BI__builtin_alloca_with_align_uninitialized:
    return true;
  default:
    return false;
  }
}

static void proposeUnsized(Proposals &Out, const Routines &Inside) {
  for (const Site<CallExpr> &Invocation : Out.Code.sites<CallExpr>()) {
    if (!Inside.contains(Invocation.In))
      continue;
    if (isAlloca(*Invocation.Node))
      Out.add({"coro-dynamic-alloca"}, Invocation);
    if (Invocation->getType()->isSizelessType())
      Out.add({"coro-scalable-vector"}, Invocation);
  }
  for (const Site<DeclStmt> &Statement : Out.Code.sites<DeclStmt>())
    for (const Decl *D : Statement->decls()) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (!Variable || !Inside.contains(Statement.In))
        continue;
      if (Variable->getType()->isVariableArrayType())
        Out.add({"coro-dynamic-alloca"}, Statement);
      if (Variable->getType()->isSizelessType())
        Out.add({"coro-scalable-vector"}, Statement);
    }
}

void proposeCoroutineFrame(Proposals &Out) {
  Routines Inside = coroutineCode(Out.Code);
  if (Inside.empty())
    return;
  proposeUnsized(Out, Inside);
  if (Out.Build.Target.getArch() == llvm::Triple::x86 &&
      Out.Build.Target.isWindowsMSVCEnvironment()) {
    proposeInAlloca<CallExpr>(Out, Inside);
    proposeInAlloca<CXXConstructExpr>(Out, Inside);
  }
}

} // namespace thinice
