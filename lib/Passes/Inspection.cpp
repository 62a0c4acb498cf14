#include "Passes/Inspection.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thinice {

/// Merged and synthesised instructions have no line; a neighbour's is close.
static const DILocation *nearestLocation(const Instruction &I) {
  auto Lined = [](const Instruction *Near) -> const DILocation * {
    const DILocation *Location = Near->getDebugLoc();
    return Location && Location->getLine() ? Location : nullptr;
  };
  for (const Instruction *Next = &I; Next; Next = Next->getNextNode())
    if (const DILocation *Location = Lined(Next))
      return Location;
  for (const Instruction *Last = &I; Last; Last = Last->getPrevNode())
    if (const DILocation *Location = Lined(Last))
      return Location;
  // The inliner rebuilds a catchswitch without its location.
  if (const auto *Dispatch = dyn_cast<CatchSwitchInst>(&I))
    return nearestLocation(*(*Dispatch->handler_begin())->getFirstNonPHIIt());
  return I.getDebugLoc();
}

static Trace traceOf(const Instruction &I) {
  Trace Frames;
  for (const DILocation *At = nearestLocation(I); At; At = At->getInlinedAt()) {
    SmallString<256> File;
    if (!sys::path::is_absolute(At->getFilename()))
      File = At->getDirectory();
    sys::path::append(File, At->getFilename());
    const DISubprogram *Function = At->getScope()->getSubprogram();
    Frames.push_back({std::string(File),
                      At->getLine() ? At->getLine() : Function->getLine(),
                      At->getColumn(), Function->getName().str()});
  }
  return Frames;
}

Match &Inspection::report(StringRef Id, const Instruction &Where,
                          const Instruction *Related) {
  Match &Found = Matches.emplace_back();
  Found.Id = Id.str();
  Found.Seen = At;
  Found.Function = F.getName().str();
  Found.Where = traceOf(Where);
  if (Related)
    Found.Related = traceOf(*Related);
  return Found;
}

Match &Inspection::suspect(StringRef Pass, StringRef Id,
                           const Instruction &Where,
                           const Instruction *Related) {
  Match &Found = report(Id, Where, Related);
  Found.IsSuspicion = true;
  Found.ProvingPass = Pass.str();
  return Found;
}

} // namespace thinice
