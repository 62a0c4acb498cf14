// callbr-output-taken at -O0: up to LLVM 20 the fast register allocator reloads
// an output at the label before it has spilled it there.

#include "Passes/Inspection.h"
#include "Passes/MachineJumps.h"
#include "Passes/Predicates.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace thinice {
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

bool hasUnoptimisedOutput(const Function &F) {
  return F.hasOptNone() && hasCallBrOutput(F);
}

static bool losesAnOutput(const CallBrInst &Asm, const MachineInstr &Jump,
                          const MachineBasicBlock &Label) {
  const TargetRegisterInfo &Registers =
      *Jump.getMF()->getSubtarget().getRegisterInfo();
  Landing Start(Label);
  for (auto [Index, Spill] : enumerate(Start.Spills)) {
    int Operand = Jump.findRegisterDefOperandIdx(Spill.Value, &Registers);
    unsigned Number = 0;
    if (Operand >= 0 && Jump.findInlineAsmFlagIdx(Operand, &Number) >= 0 &&
        wasFoundReadAfterJump(Asm, Number) &&
        Start.isReloadedTooEarly(Index, Registers))
      return true;
  }
  return false;
}

void findOutputsReloadedTooEarly(Inspection &In) {
  if (!In.F.hasOptNone())
    return;
  for (const CallBrInst *Asm : findFailingJumps(*In.Machine, losesAnOutput))
    In.report("callbr-output-taken", *Asm).Tags = {"early-reload"};
}

} // namespace thinice
