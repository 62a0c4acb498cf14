// thinice-msvc-eh-coroutine: handlers and guards in a coroutine, on a funclet
// target.

#include "Checks.h"
#include "Source/Queries.h"
#include "Source/SourceCheck.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thinice {

static constexpr StringRef SplitPHIs[] = {
    "corosplit-dispatch-phi", "corosplit-nested-catch", "corosplit-cleanup-phi",
    "coroutine-catchswitch-phi"};

/// Every coroutine has a try around its body, and the parameters' and the
/// promise's destructors are outside that.
static void proposeImplicitHandlers(Proposals &Out) {
  for (const auto &Body : Out.Code.sites<CoroutineBodyStmt>()) {
    if (!Body->getExceptionHandler())
      continue;
    if (Out.Build.HasAsyncExceptions)
      Out.add({"coro-async-eh"}, *Body.In);
    if (Out.Build.isOptimised() &&
        llvm::any_of(Body.In->Calls, [](const Call *Use) {
          return Use->How == Call::Kind::Cleanup && Use->Callee->isInlinable();
        }))
      Out.add(SplitPHIs, *Body.In);
  }
}

void proposeMSVCEHCoroutine(Proposals &Out) {
  if (!Out.Build.usesFunclets())
    return;
  proposeImplicitHandlers(Out);
  Routines Inside = coroutineCode(Out.Code);
  for (const Site<> &Try : tryStatements(Out.Code))
    if (Out.Build.isOptimised() && Inside.contains(Try.In))
      Out.add(SplitPHIs, Try);
  for (const Site<CXXCatchStmt> &Catch : Out.Code.sites<CXXCatchStmt>())
    if (const VarDecl *Caught = Catch->getExceptionDecl();
        Caught && Caught->getDeclName() && Inside.contains(Catch.In))
      Out.add({"coro-catch-slot"}, Catch.In, Caught->getLocation(),
              {Catch.Parent->getBeginLoc(), Catch->getEndLoc()});
}

} // namespace thinice
