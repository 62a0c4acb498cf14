// Takes a module of a link through the rest of the compiler, from its bitcode
// and with no parse.

#ifndef THINICE_PROBE_LINKPROBE_H
#define THINICE_PROBE_LINKPROBE_H

#include "Link/LTO.h"
#include "Pipeline/Evidence.h"
#include <chrono>
#include <map>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace thinice {

struct LinkProbeRequest {
  LinkModule Module;
  /// The entries that any of its units has a candidate for.
  std::vector<std::string> Ids = {};
  /// See LinkUnit.
  bool IsUnoptimised = false;
};

/// \p Compiler only gives the options. In the evidence, a function has its
/// unit's tag in place of a declaration.
Evidence probeLink(clang::CompilerInstance &Compiler,
                   const LinkProbeRequest &Request,
                   std::chrono::milliseconds Timeout, bool Prune);

/// \p Linked by the tags of its functions. What is about no unit's function
/// goes to the tag \p Rest.
std::map<uint64_t, Evidence> splitByUnit(const Evidence &Linked, uint64_t Rest);

uint64_t fingerprintOf(const Match &Found);

} // namespace thinice

#endif
