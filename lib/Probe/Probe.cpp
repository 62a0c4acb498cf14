#include "Probe/Probe.h"
#include "Probe/Compilation.h"
#include "Process/Child.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace thinice {

Definitions emittedDefinitions(const Program &Code,
                               ArrayRef<EmittedFunction> Emitted) {
  Definitions Found;
  for (const EmittedFunction &Function : Emitted)
    if (const Definition *R = Code.find(Function.Declaration))
      Found.insert(R);
  // Code generation does not say what an initialiser or a method becomes.
  const clang::SourceManager &Sources = Code.context().getSourceManager();
  for (const Definition &R : Code.definitions())
    if (!R.function() &&
        !Sources.isInSystemHeader(R.Declaration->getLocation()))
      Found.insert(&R);
  return Found;
}

Evidence probe(const ProbeRequest &Request) {
  Evidence Gathered =
      runAttempts({Request.Timeout, &Request.Code, Request.StopsAfterFrontEnd},
                  [&](const Attempt &This) {
                    return compileUnderInspection(Request, This);
                  });
  confirmErrors(Gathered, [&] {
    std::optional<ChildResult> Whole = expectedToOptional(Child::run(
        [&](raw_ostream &Out) { Out << compilesWithoutError(Request.Unit); },
        Request.Timeout));
    return Whole && Whole->Output == "1";
  });
  return Gathered;
}

} // namespace thinice
