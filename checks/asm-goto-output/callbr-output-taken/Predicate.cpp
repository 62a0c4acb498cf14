// Before LLVM 17 an output is defined on the fall-through path only. Up to 20,
// RegAllocFast::reloadAtBegin also reloads one at the label before it is
// spilled.

#include "Catalogue/CommonForms.h"
#include "Defects/callbr-output-taken.h"
#include "IR/Inspection.h"
#include "IR/JumpEdges.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace thinice::callbr_output_taken {

bool concerns(const Function &F) {
  return hasCallBrOutput(F) && (F.hasOptNone() || readsOutputAfterJump(F));
}

/// On an asm whose output \p Number is read after the jump, for the later
/// stage.
static std::string readMark(unsigned Number) {
  return "thinice.read." + std::to_string(Number);
}

/// Whether an instruction of the asm names output \p Number before one names a
/// label. A label that only a directive names is for a table of faults, and the
/// instruction that faults has written nothing.
static bool writesBeforeJumping(const CallBrInst &Asm, unsigned Number) {
  SmallVector<StringRef> Statements;
  SplitString(cast<InlineAsm>(Asm.getCalledOperand())->getAsmString(),
              Statements, ";\n");
  Regex Output("(^|[^$])\\$\\{?" + utostr(Number) + "([^0-9]|$)");
  bool IsWritten = false;
  for (StringRef Statement : Statements) {
    if (IsWritten && Statement.contains(":l}") &&
        !Statement.ltrim().starts_with("."))
      return true;
    IsWritten |= Output.match(Statement);
  }
  return false;
}

/// It only picks out or converts a value, or takes it out of a loop.
static bool passesValueOn(const User *Step) {
  return isa<ExtractValueInst, CastInst>(Step) ||
         (isa<PHINode>(Step) && Step->getNumOperands() == 1);
}

static SmallVector<const User *> readersOf(const OutputRead &Taken) {
  SmallVector<const User *> Readers, Pending{Taken.where()};
  while (!Pending.empty())
    if (const User *Next = Pending.pop_back_val(); passesValueOn(Next))
      append_range(Pending, Next->users());
    else
      Readers.push_back(Next);
  return Readers;
}

static bool storesThroughParameter(const User *Reader) {
  const auto *Store = dyn_cast<StoreInst>(Reader);
  return Store &&
         isa<Argument>(getUnderlyingObject(Store->getPointerOperand()));
}

/// Clang 17 and later put an output where it belongs on every path. Older ones
/// leave the old value there, which does as well if the asm has not changed it.
static bool isOnlyPutAway(const OutputRead &Taken, const CallBrInst &Asm) {
  return all_of(readersOf(Taken), [&](const User *Reader) {
    return isIntrinsic(*Reader, Intrinsic::write_register) ||
           (isa<StoreInst>(Reader) && !writesBeforeJumping(Asm, Taken.Number));
  });
}

void whenOptimised(Inspection &In) {
  // Unoptimised code stores every output on every path, read or not.
  ScratchCopy Copy(In.F, In.Scratch);
  // Clang says on every path that a flag is 0 or 1, which reads nothing.
  for (AssumeInst *Hint : allOf<AssumeInst>(*Copy))
    Hint->eraseFromParent();
  Copy.run("sroa,adce");
  DominatorTree DT(*Copy);
  for (auto [Asm, Original] :
       zip_equal(allOf<CallBrInst>(*Copy), allOf<CallBrInst>(In.F)))
    for (const OutputRead &Taken : readsAfterJump(*Asm, DT)) {
      if (isOnlyPutAway(Taken, *Asm))
        continue;
      In.report(*Asm, Taken.where())
          .as(ReachesCallers, any_of(readersOf(Taken), storesThroughParameter));
      Original->setMetadata(readMark(Taken.Number),
                            MDNode::get(In.F.getContext(), {}));
    }
}

namespace {

struct SlotAccess {
  Register Value;
  int Slot = 0;
};

/// The spills of an asm's outputs that start the block of one of its labels,
/// and the reloads among and after them. Their order differs by release.
struct Landing {
  SmallVector<SlotAccess> Spills, Reloads;

  explicit Landing(const MachineBasicBlock &Label) {
    const TargetInstrInfo &Instructions =
        *Label.getParent()->getSubtarget().getInstrInfo();
    for (const MachineInstr &MI : Label) {
      int Slot = 0;
      if (Register Saved = Instructions.isStoreToStackSlot(MI, Slot);
          Saved &&
          Label.getParent()->getFrameInfo().isSpillSlotObjectIndex(Slot))
        Spills.push_back({Saved, Slot});
      else if (Register Loaded = Instructions.isLoadFromStackSlot(MI, Slot))
        Reloads.push_back({Loaded, Slot});
      else if (!MI.isMetaInstruction())
        break;
    }
  }

  /// A reload went to the top of the block, unless a spill still had to read
  /// its register: then it came right after that spill.
  bool isReloadedTooEarly(size_t Spill,
                          const TargetRegisterInfo &Registers) const {
    return any_of(Reloads, [&](const SlotAccess &Reload) {
      return Reload.Slot == Spills[Spill].Slot &&
             none_of(drop_begin(Spills, Spill), [&](const SlotAccess &Later) {
               return Registers.regsOverlap(Later.Value, Reload.Value);
             });
    });
  }
};

} // namespace

static bool losesAnOutput(const JumpEdge &Edge) {
  const auto &[Asm, Jump, Label] = Edge;
  const TargetRegisterInfo &Registers =
      *Jump.getMF()->getSubtarget().getRegisterInfo();
  Landing Start(Label);
  for (auto [Index, Spill] : enumerate(Start.Spills)) {
    int Operand = Jump.findRegisterDefOperandIdx(Spill.Value, &Registers);
    unsigned Number = 0;
    if (Operand >= 0 && Jump.findInlineAsmFlagIdx(Operand, &Number) >= 0 &&
        Asm.hasMetadata(readMark(Number)) &&
        Start.isReloadedTooEarly(Index, Registers))
      return true;
  }
  return false;
}

void afterRegisterAllocation(Inspection &In) {
  if (!In.F.hasOptNone())
    return;
  for (const JumpEdge &Edge : jumpEdgesOf(*In.Machine))
    if (losesAnOutput(Edge))
      In.report(Edge.Asm).as(form::EarlyReload);
}

} // namespace thinice::callbr_output_taken
