// thinice-asm-goto-loop: an asm goto that is in a loop, or may be inlined into
// one.

#include "Checks.h"
#include "Rewrites.h"
#include "Source/Queries.h"

using namespace clang;

namespace thinice {

void proposeAsmGotoLoop(Proposals &Out) {
  std::vector<Site<GCCAsmStmt>> Statements = Out.Code.sites<GCCAsmStmt>();
  if (!Out.Build.isOptimised() || Statements.empty())
    return;
  Routines Repeated = repeatedRoutines(Out.Code);
  llvm::DenseMap<const Routine *, llvm::StringSet<>> NewLabels;
  for (const Site<GCCAsmStmt> &Asm : Statements)
    if (Asm->isAsmGoto() && (Asm.InLoop || Repeated.contains(Asm.In)))
      Out.add({"lsr-callbr-exit", "licm-callbr-exit", "callbr-critical-edge"},
              Asm)
          .Fix = giveOwnLabels(Asm, NewLabels[Asm.In], Out.Code.context());
}

} // namespace thinice
