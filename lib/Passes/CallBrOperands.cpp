// callbr-output-matching, callbr-output-memory: operands of an asm goto that
// the first releases with outputs did not allow for.

#include "Passes/Inspection.h"
#include "Passes/Predicates.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace thinice {

static InlineAsm::ConstraintInfoVector constraintsOf(const CallBrInst &Asm) {
  const auto *Code = dyn_cast<InlineAsm>(Asm.getCalledOperand());
  return Code ? Code->ParseConstraints() : InlineAsm::ConstraintInfoVector();
}

void findMatchingInputs(Inspection &In) {
  // Only the source tells "0" from "+r", which these releases handle.
  for (CallBrInst *Asm : allOf<CallBrInst>(In.F))
    if (In.InPipeline && any_of(constraintsOf(*Asm), [](const auto &Operand) {
          return Operand.hasMatchingInput();
        }))
      In.report("callbr-output-matching", *Asm).NeedsCandidate = true;
}

/// The objects that \p Asm writes. They are its first arguments.
static SmallPtrSet<const Value *, 2> memoryOutputs(const CallBrInst &Asm) {
  SmallPtrSet<const Value *, 2> Objects;
  unsigned Argument = 0;
  for (const InlineAsm::ConstraintInfo &Operand : constraintsOf(Asm))
    if (Operand.Type == InlineAsm::isOutput && Operand.isIndirect)
      Objects.insert(getUnderlyingObject(Asm.getArgOperand(Argument++)));
  return Objects;
}

/// Hides the asm's stores from GVN, and sees which loads it then does without.
void findOverlookedMemoryOutputs(Inspection &In) {
  if (all_of(allOf<CallBrInst>(In.F),
             [](const CallBrInst *Asm) { return memoryOutputs(*Asm).empty(); }))
    return;
  ScratchCopy Copy(In.F, In.Bench);
  Copy.run("gvn");
  std::vector<std::pair<WeakVH, Match>> Reads;
  for (CallBrInst *Asm : allOf<CallBrInst>(*Copy)) {
    SmallPtrSet<const Value *, 2> Written = memoryOutputs(*Asm);
    for (LoadInst *Load : allOf<LoadInst>(*Copy))
      if (Written.contains(getUnderlyingObject(Load->getPointerOperand()))) {
        Reads.emplace_back(Load, In.report("callbr-output-memory", *Asm, Load));
        In.Matches.pop_back();
      }
    if (!Written.empty())
      Asm->setDoesNotAccessMemory();
  }
  Copy.run("gvn");
  for (auto &[Load, Found] : Reads)
    if (!Load)
      In.Matches.push_back(std::move(Found));
}

} // namespace thinice
