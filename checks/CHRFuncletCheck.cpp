// thinice-chr-funclet: a handler or an inlined destructor in a build where
// control height reduction can clone it.

#include "Checks.h"
#include "Source/Queries.h"
#include "Source/SourceCheck.h"

using namespace clang;

namespace thinice {

void proposeCHRFunclet(Proposals &Out) {
  if (!Out.Build.runsCHR() || !Out.Build.HasProfile ||
      !Out.Build.usesFunclets())
    return;
  for (const Site<> &Try : tryStatements(Out.Code))
    Out.add({"chr-funclet-token"}, Try);
  for (const Call &Use : Out.Code.calls())
    if (Use.How == Call::Kind::Cleanup && Use.Callee->isInlinable())
      Out.add({"chr-funclet-token"}, Use);
}

} // namespace thinice
