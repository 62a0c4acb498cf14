#include "Pipeline/Inspector.h"
#include "IR/Inspection.h"
#include "IR/OptNone.h"
#include "Support/Wire.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace thinice {

void stubOut(Function &F) {
  F.deleteBody();
  new UnreachableInst(F.getContext(),
                      BasicBlock::Create(F.getContext(), "", &F));
  F.setLinkage(GlobalValue::WeakAnyLinkage);
  F.setSplittedCoroutine();
  keepPassesAway(F);
}

Inspector::Inspector(const Setup &Given) : Given(Given), Scratch(Given.Target) {
  auto IsWanted = [&](StringRef Id) { return Given.Wanted.contains(Id); };
  for (const Predicate &Test : allPredicates()) {
    const Entry &Defect = *Test.Defect;
    if (IsWanted(Defect.Id))
      Wanted.push_back(&Test);
    bool CanExplain =
        !Defect.HostFailsIn.empty() || any_of(Defect.Breaks, IsWanted);
    if (IsWanted(Defect.Id) || CanExplain)
      for (auto [At, Find] : zip_equal(Defect.Stages, Test.Find))
        ByStage[At.str()].push_back({&Test, Find});
  }
}

void Inspector::enter(StringRef Pass, const Function *F, bool IsOptional) {
  Given.Recorder.Pass.set(Pass);
  Given.Recorder.Function.set(F ? F->getName() : "");
  Given.Recorder.InOptionalPass = IsOptional;
}

bool Inspector::arrive(const Stage &At) {
  std::string Key = At.str();
  if (Reached.insert(Key).second) {
    Evidence Piece;
    Piece.Reached = {At};
    send(Piece);
  }
  return ByStage.contains(Key);
}

void Inspector::inspect(const Stage &At, Function &F,
                        const MachineFunction *Machine) {
  if (!arrive(At) || F.isDeclaration() || isSetAside(F))
    return;
  auto IsHotByName = [&](const Function &G) {
    return Given.Samples.isHotByName(G);
  };
  auto IsUnsampled = [&](const Instruction &I) {
    return Given.Samples.isUnsampled(F, I.getDebugLoc());
  };
  Evidence Piece;
  for (auto [Test, Find] : ByStage[At.str()]) {
    // The back end rewrites the IR, which may then no longer look the part.
    if (!Machine && !Test->Concerns(F))
      continue;
    const Entry &Defect = *Test->Defect;
    Inspection In{F, Scratch, Machine, IsHotByName, IsUnsampled};
    enter(Defect.Id, &F);
    Given.Recorder.InPredicate = true;
    Find(In);
    Scratch.forget();
    Given.Recorder.InPredicate = false;
    for (Match &Found : In.Matches) {
      Found.Id = Defect.Id;
      Found.Seen = At;
      Found.Function = F.getName().str();
      if (!Defect.HostFailsIn.empty())
        Suspected[originOf(F)].insert(&Defect);
      if (Sent.insert(wire::encode(Found)).second)
        Piece.Matches.push_back(std::move(Found));
    }
  }
  if (!Piece.Matches.empty())
    send(Piece);
}

void Inspector::inspectAll(const Stage &At, Module &M) {
  // Predicates add copies of functions, so this walks a snapshot.
  if (arrive(At))
    for (Function *F : SmallVector<Function *>(make_pointer_range(M)))
      inspect(At, *F);
}

void Inspector::fail(HostFailure::Kind How, StringRef Detail) {
  Evidence Piece;
  Piece.Failures = {Given.Recorder.failure(How, Detail.split('\n').first)};
  send(Piece);
}

void Inspector::verify(Function &F) {
  if (F.isDeclaration() || isSetAside(F) || !verifyFunction(F))
    return;
  // The debug information is the probe's own, so it must not be the reason.
  stripDebugInfo(F);
  std::string Complaint;
  raw_string_ostream Out(Complaint);
  if (!verifyFunction(F, &Out))
    return;
  Given.Recorder.Function.set(F.getName());
  fail(HostFailure::Kind::InvalidIR, Complaint);
  FoundInvalidIR = true;
  SetAside.insert(F.getName());
  keepPassesAway(F);
}

void Inspector::finishBefore(Phase Next) {
  // The object file would lack what was put off.
  if (!PutOff.empty() && Next == Phase::Done)
    Given.Recorder.finish(FlightRecorder::Ending::Finished);
  if (!PutOff.empty())
    return;
  Evidence Piece;
  Piece.DoneBefore = Next;
  send(Piece);
}

/// The functions with a body that \p F names.
static SmallVector<Function *> functionsUsedBy(Function &F) {
  SmallVector<Function *> Used;
  for (Instruction &I : instructions(F))
    for (Value *Operand : I.operands())
      if (auto *G = dyn_cast<Function>(Operand); G && !G->isDeclaration())
        Used.push_back(G);
  return Used;
}

void Inspector::startLookahead(Module &M) {
  for (Function &F : M)
    for (Function *Callee : functionsUsedBy(F))
      Callers[originOf(*Callee)].push_back(originOf(F).str());
  Ahead.emplace(Given.Recorder).send();
}

void Inspector::putOff(StringRef Origin, bool WithCallers) {
  SmallVector<StringRef> Pending{Origin};
  while (!Pending.empty())
    if (StringRef Next = Pending.pop_back_val();
        PutOff.insert(Next).second && WithCallers)
      append_range(Pending, Callers[Next]);
}

void Inspector::step(Function &F, bool MayBeInlined) {
  if (!Ahead || !Ahead->step())
    return;
  // A crash that follows invalid IR may be no more than its consequence.
  if (Ahead->crash() && !FoundInvalidIR && !isSetAside(F)) {
    Evidence Piece;
    Piece.Failures = {*Ahead->crash()};
    send(Piece);
  }
  // A caller would fail on the inlined copy, which the next attempt prevents.
  putOff(originOf(F), MayBeInlined);
  keepPassesAway(F);
  F.setSplittedCoroutine();
  Ahead->send();
}

void Inspector::omit(Function &F) {
  SetVector<Function *> Inlined;
  Inlined.insert(&F);
  for (size_t Index = 0; Index < Inlined.size(); ++Index)
    for (Function *Callee : functionsUsedBy(*Inlined[Index]))
      if (!Callee->hasFnAttribute(Attribute::NoInline))
        Inlined.insert(Callee);

  Evidence Piece;
  Omission &Lost = Piece.Omissions.emplace_back();
  Lost.Origin = originOf(F).str();
  for (const Function *G : Inlined)
    Lost.Symbols.push_back(G->getName().str());
  for (const Predicate *Test : Wanted)
    if (any_of(make_pointee_range(Inlined), Test->Concerns))
      Lost.Ids.push_back(Test->Defect->Id);
  send(Piece);

  // What only F uses would otherwise be deleted unseen.
  SmallVector<GlobalValue *> Kept;
  append_range(Kept, functionsUsedBy(F));
  appendToCompilerUsed(*F.getParent(), Kept);
  stubOut(F);
  SetAside.insert(F.getName());
}

/// Invalid IR from the front end can lack an operand, which no walk expects.
static void fillMissingOperands(Function &F) {
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (!Operand)
        Operand = PoisonValue::get(PointerType::getUnqual(F.getContext()));
}

void Inspector::applyExclusions(Module &M) {
  for (Function &F : M)
    if (Given.Excluded.omits(originOf(F)))
      fillMissingOperands(F);
  for (Function &F : M) {
    if (F.isDeclaration() || isSetAside(F) ||
        !Given.Excluded.hasFailed(originOf(F)))
      continue;
    if (Given.Excluded.omits(originOf(F))) {
      omit(F);
      continue;
    }
    // Each caller would fail in the same way, at the cost of another attempt.
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
  }
}

bool Inspector::expectsFailure(StringRef Pass, const Function &F) const {
  auto Known =
      Suspected.empty() ? Suspected.end() : Suspected.find(originOf(F));
  return Known != Suspected.end() &&
         any_of(Known->second,
                [&](const Entry *Defect) { return Defect->failsIn(Pass); });
}

bool Inspector::needs(const Function &F, Phase From) const {
  auto LooksLater = [&](const Entry &Defect) {
    return Defect.isCatchAll() || any_of(Defect.Stages, [&](const Stage &At) {
             return At.phase() >= From;
           });
  };
  return !F.isDeclaration() && !isSetAside(F) &&
         (Suspected.contains(originOf(F)) ||
          any_of(Wanted, [&](const Predicate *Test) {
            return LooksLater(*Test->Defect) && Test->Concerns(F);
          }));
}

} // namespace thinice
