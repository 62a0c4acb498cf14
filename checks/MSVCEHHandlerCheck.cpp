// thinice-msvc-eh-handler: negated conditions near a try, and handlers under
// coverage instrumentation, on a funclet target.

#include "Checks.h"
#include "Rewrites.h"
#include "Source/Queries.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace thinice {

static void proposeNegations(Proposals &Out) {
  constexpr StringRef Id = "instcombine-catchswitch-not";
  Routines Trying;
  for (const Site<> &Try : tryStatements(Out.Code))
    Trying.insert(Try.In);
  Routines NearTry = mergedWith(std::move(Trying));

  // The negation may be anywhere, or be one that the optimiser makes.
  for (const Site<BinaryOperator> &Logic : Out.Code.sites<BinaryOperator>())
    if (Logic->isLogicalOp() && NearTry.contains(Logic.In))
      Out.add({Id}, Logic.In, Logic->getOperatorLoc(), Logic->getOperatorLoc());
  for (const auto &Choice : Out.Code.sites<ConditionalOperator>())
    if (Choice->getType()->isBooleanType() && NearTry.contains(Choice.In))
      Out.add({Id}, Choice.In, Choice->getBeginLoc(), Choice->getBeginLoc());
  for (const Site<UnaryOperator> &Not : Out.Code.sites<UnaryOperator>())
    if (Not->getOpcode() == UO_LNot && NearTry.contains(Not.In))
      if (Rewrite Fix = applyDeMorgan(Not, Out.Code.context());
          !Fix.Edits.empty())
        Out.add({Id}, Not).Fix = std::move(Fix);
}

static void proposeInstrumentedFunclets(Proposals &Out) {
  for (const Site<CXXCatchStmt> &Catch : Out.Code.sites<CXXCatchStmt>())
    Out.add({"sancov-funclet"}, Catch);
  for (const Call &Use : Out.Code.calls())
    if (Use.How == Call::Kind::Cleanup && Use.Callee->isInlinable())
      Out.add({"sancov-funclet"}, Use);
}

void proposeMSVCEHHandler(Proposals &Out) {
  if (!Out.Build.usesFunclets())
    return;
  if (Out.Build.isOptimised())
    proposeNegations(Out);
  if (Out.Build.HasCoverageInstrumentation)
    proposeInstrumentedFunclets(Out);
}

} // namespace thinice
