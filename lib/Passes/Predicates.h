// The confirmation passes: for each defect, what to look for in IR, and when.

#ifndef THINICE_PASSES_PREDICATES_H
#define THINICE_PASSES_PREDICATES_H

#include "Passes/Match.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace thinice {

struct Inspection;

struct Predicate {
  /// The defects and shapes that it reports.
  std::vector<llvm::StringRef> Ids;
  Stage At;
  /// A quick test. Late passes skip a function that concerns no predicate.
  bool (*Concerns)(const llvm::Function &);
  void (*Find)(Inspection &);
  /// The host has these defects too. The predicate then runs even if nobody
  /// asked for it, so that the host's failure is not taken for a new one.
  bool ExplainsHostFailures = false;
};

llvm::ArrayRef<Predicate> allPredicates();

// CHR.cpp
bool hasClonableToken(const llvm::Function &F);
void findEarlyCHRTokens(Inspection &In);
void findLateCHRTokens(Inspection &In);

// CallBrLoop.cpp
void findCriticalCallBrEdges(Inspection &In);
void findSplitLoopExits(Inspection &In);

// CallBrOutput.cpp
bool hasCallBrOutput(const llvm::Function &F);
bool readsOutputAfterJump(const llvm::Function &F);
void findOutputsReadAfterJump(Inspection &In);
/// What findOutputsReadAfterJump made of operand \p Number, for later stages.
bool wasFoundReadAfterJump(const llvm::Instruction &Asm, unsigned Number);
void findOutputsLostInMachineCode(Inspection &In);
void guessLostOutputs(Inspection &In);

// CallBrReload.cpp
bool hasUnoptimisedOutput(const llvm::Function &F);
void findOutputsReloadedTooEarly(Inspection &In);

// CallBrOperands.cpp
void findMatchingInputs(Inspection &In);
void findOverlookedMemoryOutputs(Inspection &In);

// CallBrPointer.cpp
void findOutputsInTripCounts(Inspection &In);
void findFarOffsetsFromOutputs(Inspection &In);

// CatchSwitchLoop.cpp
void findCatchSwitchPHIs(Inspection &In);
void findPHIsRewrittenByLSR(Inspection &In);

// CoroutineEH.cpp
void findPHIsSplitByCoroSplit(Inspection &In);
void findCleanupPHIsWithTwoEdges(Inspection &In);
void findCatchSlotsInFrame(Inspection &In);
void findAsyncScopes(Inspection &In);

// Handlers.cpp
bool hasFunclets(const llvm::Function &F);
void findNegatedCatchSwitchFlags(Inspection &In);
void findCallsWithoutFunclet(Inspection &In);

// CoroutineFrame.cpp
bool isCoroutine(const llvm::Function &F);
bool passesInAlloca(const llvm::Function &F);
void findInAllocaInFrame(Inspection &In);
void findUnsizedFrameFields(Inspection &In);

// UnreachableToken.cpp
bool producesTokens(const llvm::Function &F);
void findUnreachableTokens(Inspection &In);

} // namespace thinice

#endif
