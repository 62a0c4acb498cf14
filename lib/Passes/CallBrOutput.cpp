// callbr-output-taken, -spill, -rejoin, -flag: an asm goto's output is read on
// the path where the asm jumps, and is not there.

#include "Passes/Inspection.h"
#include "Passes/MachineJumps.h"
#include "Passes/Predicates.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace thinice {
namespace {

struct Output {
  /// Its number in the asm's text.
  unsigned Number;
  InlineAsm::ConstraintInfo Constraint;
};

/// A read of one output that the jump can lead to.
struct Read {
  const Use *Operand;
  Output Of;

  const Instruction *where() const {
    return cast<Instruction>(Operand->getUser());
  }
};

} // namespace

bool hasCallBrOutput(const Function &F) {
  return any_of(F, [](const BasicBlock &Block) {
    const auto *Asm = dyn_cast_or_null<CallBrInst>(Block.getTerminator());
    return Asm && !Asm->use_empty();
  });
}

static SmallVector<Output, 2> registerOutputs(const CallBrInst &Asm) {
  SmallVector<Output, 2> Outputs;
  if (const auto *Code = dyn_cast<InlineAsm>(Asm.getCalledOperand()))
    for (auto [Number, Operand] : enumerate(Code->ParseConstraints()))
      if (Operand.Type == InlineAsm::isOutput && !Operand.isIndirect)
        Outputs.push_back({static_cast<unsigned>(Number), Operand});
  return Outputs;
}

static bool followsFallThrough(const CallBrInst &Asm, const Use &Operand,
                               const DominatorTree &DT) {
  return !is_contained(Asm.getIndirectDests(), Asm.getDefaultDest()) &&
         DT.dominates(BasicBlockEdge(Asm.getParent(), Asm.getDefaultDest()),
                      Operand);
}

static SmallVector<Read> readsAfterJump(const CallBrInst &Asm,
                                        const DominatorTree &DT) {
  SmallVector<Read> Reads;
  SmallVector<Output, 2> Outputs = registerOutputs(Asm);
  auto Consider = [&](const Use &Operand, unsigned Field) {
    if (Field < Outputs.size() && !followsFallThrough(Asm, Operand, DT))
      Reads.push_back({&Operand, Outputs[Field]});
  };
  for (const Use &Operand : Asm.uses()) {
    const auto *Part = dyn_cast<ExtractValueInst>(Operand.getUser());
    if (!Part || !Part->use_empty())
      Consider(Operand, Part ? Part->getIndices().front() : 0);
  }
  return Reads;
}

bool readsOutputAfterJump(const Function &F) {
  if (!hasCallBrOutput(F))
    return false;
  // The tree only reads the function, but has no constructor that says so.
  auto &Function = const_cast<llvm::Function &>(F);
  DominatorTree DT(Function);
  return any_of(allOf<CallBrInst>(Function), [&](const CallBrInst *Asm) {
    return !readsAfterJump(*Asm, DT).empty();
  });
}

static std::string readMark(unsigned Number) {
  return "thinice.read." + std::to_string(Number);
}

bool wasFoundReadAfterJump(const Instruction &Asm, unsigned Number) {
  return Asm.hasMetadata(readMark(Number));
}

void findOutputsReadAfterJump(Inspection &In) {
  // Unoptimised code stores every output on every path, read or not.
  ScratchCopy Copy(In.F, In.Bench);
  // Clang says on every path that a flag is 0 or 1, which reads nothing.
  for (AssumeInst *Hint : allOf<AssumeInst>(*Copy))
    Hint->eraseFromParent();
  Copy.run("sroa,adce");
  DominatorTree DT(*Copy);
  for (auto [Asm, Original] :
       zip_equal(allOf<CallBrInst>(*Copy), allOf<CallBrInst>(In.F)))
    for (const Read &Taken : readsAfterJump(*Asm, DT)) {
      In.report("callbr-output-taken", *Asm, Taken.where());
      Original->setMetadata(readMark(Taken.Of.Number),
                            MDNode::get(In.F.getContext(), {}));
    }
}

static bool isFlag(const Read &Taken) {
  return any_of(Taken.Of.Constraint.Codes,
                [](StringRef Code) { return Code.starts_with("{@cc"); });
}

/// callbr-prepare rewrites a read in the fall-through block itself, but takes
/// any later block that this one dominates to follow the fall-through.
static bool isAfterRejoining(const Read &Taken, const CallBrInst &Asm,
                             const DominatorTree &DT) {
  return DT.dominates(Asm.getDefaultDest(), *Taken.Operand);
}

/// Names the defect by what is special about the reads; "" if nothing is.
static std::pair<StringRef, const Instruction *>
classify(const CallBrInst &Asm, const DominatorTree &DT) {
  SmallVector<Read> Reads = readsAfterJump(Asm, DT);
  for (const Read &Taken : Reads)
    if (isAfterRejoining(Taken, Asm, DT))
      return {"callbr-output-rejoin", Taken.where()};
  for (const Read &Taken : Reads)
    if (isFlag(Taken))
      return {"callbr-output-flag", Taken.where()};
  return {"", Reads.empty() ? nullptr : Reads.front().where()};
}

void guessLostOutputs(Inspection &In) {
  for (CallBrInst *Asm : allOf<CallBrInst>(In.F)) {
    auto [Id, Reader] = classify(*Asm, In.get<DominatorTreeAnalysis>());
    if (!Id.empty())
      In.report(Id, *Asm, Reader);
  }
}

static bool accessesSlot(const MachineMemOperand &Access, int Slot) {
  const auto *Stack =
      dyn_cast_or_null<FixedStackPseudoSourceValue>(Access.getPseudoValue());
  return Stack && Stack->getFrameIndex() == Slot;
}

/// Whether some path from \p Start loads \p Slot before it stores to it.
static bool isSlotLive(int Slot, const MachineBasicBlock &Start) {
  for (auto Block = df_begin(&Start), End = df_end(&Start); Block != End;) {
    bool Stored = false;
    for (const MachineInstr &MI : **Block) {
      // What follows another jump of this kind is not on every path.
      if (MI.getOpcode() == TargetOpcode::INLINEASM_BR &&
          Block->isSuccessor(&Start))
        break;
      for (const MachineMemOperand *Access : MI.memoperands())
        if (!Stored && accessesSlot(*Access, Slot)) {
          if (Access->isLoad())
            return true;
          Stored = true;
        }
    }
    Stored ? Block.skipChildren() : ++Block;
  }
  return false;
}

/// Whether \p MI writes a register or spill slot that \p Label expects.
static bool definesValueFor(const MachineInstr &MI,
                            const MachineBasicBlock &Label) {
  const MachineFunction &MF = *MI.getMF();
  const TargetRegisterInfo &Registers = *MF.getSubtarget().getRegisterInfo();
  if (MI.isMetaInstruction() || MI.isIdentityCopy())
    return false;
  return any_of(MI.operands(), [&](const MachineOperand &Operand) {
    if (Operand.isFI())
      return MI.mayStore() &&
             MF.getFrameInfo().isSpillSlotObjectIndex(Operand.getIndex()) &&
             isSlotLive(Operand.getIndex(), Label);
    return Operand.isReg() && Operand.isDef() &&
           any_of(Label.liveins(), [&](const auto &LiveIn) {
             return Registers.regsOverlap(LiveIn.PhysReg, Operand.getReg());
           });
  });
}

/// The jump leaves from the middle of its machine block, yet every pass takes
/// the rest of that block to run on both paths.
static bool skipsADefinition(const CallBrInst &, const MachineInstr &Jump,
                             const MachineBasicBlock &Label) {
  return any_of(
      make_range(std::next(Jump.getIterator()), Jump.getParent()->instr_end()),
      [&](const MachineInstr &MI) { return definesValueFor(MI, Label); });
}

void findOutputsLostInMachineCode(Inspection &In) {
  if (In.F.hasOptNone())
    return;
  for (const CallBrInst *Asm :
       findFailingJumps(*In.Machine, skipsADefinition)) {
    auto [Id, Reader] = classify(*Asm, In.get<DominatorTreeAnalysis>());
    In.report(Id.empty() ? "callbr-output-spill" : Id, *Asm, Reader);
  }
}

} // namespace thinice
