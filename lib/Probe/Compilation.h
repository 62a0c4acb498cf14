// The probe's side: compiles the parsed unit with clang's own code generator
// and pipeline, under inspection.

#ifndef THINICE_PROBE_COMPILATION_H
#define THINICE_PROBE_COMPILATION_H

#include "Probe/Attempts.h"
#include "Probe/Probe.h"

namespace thinice {

/// This changes the unit's options and declarations, so it must run in a child.
llvm::Error compileUnderInspection(const ProbeRequest &Request,
                                   const Attempt &This);

/// Whether clang compiles the whole unit to an object file with no error. It
/// must run in a child too.
bool compilesWithoutError(const ParsedUnit &Unit);

} // namespace thinice

#endif
