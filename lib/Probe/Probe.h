// Confirmation: compiles a parsed unit in a child process, with a time limit,
// and brings back the evidence.

#ifndef THINICE_PROBE_PROBE_H
#define THINICE_PROBE_PROBE_H

#include "Probe/Evidence.h"
#include "Source/ParseRecord.h"
#include "Source/Program.h"
#include "llvm/ADT/StringSet.h"
#include <chrono>

namespace thinice {

struct ProbeRequest {
  const ParsedUnit &Unit;
  const Program &Code;
  /// The ids of the defects and shapes to look for.
  llvm::StringSet<> Wanted = {};
  /// The declarations of which the front end may make invalid IR.
  llvm::DenseSet<uint64_t> VerifyFirst = {};
  std::chrono::milliseconds Timeout = {};
  /// Skip work that cannot change the evidence.
  bool Prune = true;
};

/// When the host crashes on a function, probes again without that function.
Evidence probe(const ProbeRequest &Request);

} // namespace thinice

#endif
