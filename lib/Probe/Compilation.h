// The probe's side: compiles the parsed unit with clang's own code generator
// and pipeline, under the Inspector's eye.

#ifndef THINICE_PROBE_COMPILATION_H
#define THINICE_PROBE_COMPILATION_H

#include "Probe/FlightRecorder.h"
#include "Probe/Probe.h"

namespace thinice {

/// What earlier attempts died on, and this one leaves out.
struct Exclusions {
  std::vector<const clang::FunctionDecl *> FromFrontEnd;
  llvm::DenseSet<uint64_t> Owners;
  llvm::StringSet<> Functions;
};

/// Changes the unit's options and declarations, so it must run in a child.
[[noreturn]] void compileUnderInspection(const ProbeRequest &Request,
                                         const Exclusions &Excluded,
                                         FlightRecorder &Recorder,
                                         llvm::raw_ostream &Parent);

} // namespace thinice

#endif
