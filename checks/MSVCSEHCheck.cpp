// thinice-msvc-seh: __finally blocks and __except filters, which are compiled
// as functions of their own. The defects are in code generation, so there is no
// IR to look at: the host's failure on the function confirms them.

#include "Checks.h"
#include "Source/SourceCheck.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace thinice {

namespace {

/// Walks the code of one outlined block.
class OutlinedBlock {
public:
  OutlinedBlock(Proposals &Out, const Routine &In) : Out(Out), In(In) {}

  void propose(const Stmt &Block) {
    walk(Block, {});
    for (const GotoStmt *Goto : Gotos)
      if (!Labels.contains(Goto->getLabel()))
        proposeJump(*Goto);
  }

private:
  /// The jumps that have a target inside the block.
  struct Targets {
    bool Break = false;
    bool Continue = false;
    bool Leave = false;
  };

  void walk(const Stmt &S, Targets Inside) {
    if ((isa<BreakStmt>(S) && !Inside.Break) ||
        (isa<ContinueStmt>(S) && !Inside.Continue) ||
        (isa<SEHLeaveStmt>(S) && !Inside.Leave))
      proposeJump(S);
    if (const auto *Goto = dyn_cast<GotoStmt>(&S))
      Gotos.push_back(Goto);
    if (const auto *Label = dyn_cast<LabelStmt>(&S))
      Labels.insert(Label->getDecl());
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S);
        Name && isPassedByAddress(*Name->getDecl()))
      Out.add({"seh-captured-parameter"}, &In, Name->getLocation(),
              Name->getSourceRange());

    Inside.Continue |= isLoop(S) || isa<DoStmt>(S);
    Inside.Break |= Inside.Continue || isa<SwitchStmt>(S);
    Inside.Leave |= isa<SEHTryStmt>(S);
    for (const Stmt *Child : S.children())
      if (Child)
        walk(*Child, Inside);
  }

  void proposeJump(const Stmt &Jump) {
    Out.add({"seh-jump-from-finally"}, &In, Jump.getBeginLoc(),
            Jump.getSourceRange());
  }

  /// On x86 only a class that cannot be copied bit by bit has no stack slot.
  bool isPassedByAddress(const ValueDecl &D) const {
    const RecordDecl *Record = D.getType()->getAsRecordDecl();
    if (!isa<ParmVarDecl>(D) || !Record)
      return false;
    if (!Record->canPassInRegisters())
      return true;
    uint64_t Bits = Out.Code.context().getTypeSize(D.getType());
    const llvm::Triple &Target = Out.Build.Target;
    if (Target.isX86())
      return Target.isArch64Bit() && (Bits > 64 || !llvm::isPowerOf2_64(Bits));
    return Bits > 128;
  }

  Proposals &Out;
  const Routine &In;
  SmallVector<const GotoStmt *> Gotos;
  llvm::SmallPtrSet<const LabelDecl *, 4> Labels;
};

} // namespace

void proposeMSVCSEH(Proposals &Out) {
  for (const Site<SEHFinallyStmt> &Finally : Out.Code.sites<SEHFinallyStmt>())
    OutlinedBlock(Out, *Finally.In).propose(*Finally->getBlock());
  for (const Site<SEHExceptStmt> &Except : Out.Code.sites<SEHExceptStmt>())
    OutlinedBlock(Out, *Except.In).propose(*Except->getFilterExpr());
}

} // namespace thinice
