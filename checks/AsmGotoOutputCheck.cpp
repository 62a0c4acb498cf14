// thinice-asm-goto-output: an asm goto with an output.

#include "Checks.h"
#include "Rewrites.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace thinice {

static SmallVector<const Expr *> registerOutputs(const GCCAsmStmt &Asm,
                                                 const TargetInfo &Target) {
  SmallVector<const Expr *> Outputs;
  for (unsigned Index = 0; Index < Asm.getNumOutputs(); ++Index) {
    TargetInfo::ConstraintInfo Constraint(Asm.getOutputConstraint(Index), "");
    if (Target.validateOutputConstraint(Constraint) &&
        !Constraint.allowsMemory())
      Outputs.push_back(Asm.getOutputExpr(Index));
  }
  return Outputs;
}

static bool hasMatchingInput(const GCCAsmStmt &Asm) {
  for (unsigned Index = 0; Index < Asm.getNumInputs(); ++Index)
    if (StringRef(Asm.getInputConstraint(Index)).find_first_of("0123456789[") ==
        0)
      return true;
  return false;
}

void proposeAsmGotoOutput(Proposals &Out) {
  const ASTContext &Context = Out.Code.context();
  for (const Site<GCCAsmStmt> &Asm : Out.Code.sites<GCCAsmStmt>()) {
    if (!Asm->isAsmGoto())
      continue;
    auto Outputs = registerOutputs(*Asm.Node, Context.getTargetInfo());
    if (Outputs.size() < Asm->getNumOutputs() && Out.Build.isOptimised())
      Out.add({"callbr-output-memory"}, Asm);
    if (Outputs.empty())
      continue;
    if (hasMatchingInput(*Asm.Node))
      Out.add({"callbr-output-matching"}, Asm);
    Out.add({"callbr-output-taken"}, Asm);
    if (!Out.Build.isOptimised())
      continue;
    Out.add(
        {"callbr-output-spill", "callbr-output-rejoin", "callbr-output-flag"},
        Asm);
    if (Outputs.size() == 1 && Outputs.front()->getType()->isPointerType())
      Out.add({"callbr-output-loop-bound", "callbr-output-far-offset"}, Asm)
          .Fix = passThroughEmptyAsm(Asm, *Outputs.front(), Context);
  }
}

} // namespace thinice
