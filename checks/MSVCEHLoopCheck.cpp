// thinice-msvc-eh-loop: a try on a funclet target, which may end up in one
// function with a loop.

#include "Checks.h"
#include "Source/Queries.h"
#include "Source/SourceCheck.h"

using namespace clang;

namespace thinice {

void proposeMSVCEHLoop(Proposals &Out) {
  if (!Out.Build.isOptimised() || !Out.Build.usesFunclets())
    return;
  Routines NearLoop = mergedWith(loopingRoutines(Out.Code));
  for (const Site<> &Try : tryStatements(Out.Code)) {
    Candidate &Found = Out.add({"catchswitch-phi"}, Try);
    if (NearLoop.contains(Try.In))
      Found.Ids.push_back("lsr-catchswitch");
  }
}

} // namespace thinice
