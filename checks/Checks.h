// The source checks. Each has a file here, an entry in config/defects.yaml and
// a page in docs/checks.

#ifndef THINICE_CHECKS_H
#define THINICE_CHECKS_H

#include "llvm/ADT/ArrayRef.h"

namespace thinice {

struct Proposals;
struct SourceCheck;

llvm::ArrayRef<SourceCheck> allSourceChecks();

void proposeAsmGotoLoop(Proposals &Out);
void proposeAsmGotoOutput(Proposals &Out);
void proposeCHRCoroutine(Proposals &Out);
void proposeCHRFunclet(Proposals &Out);
void proposeCoroutineFrame(Proposals &Out);
void proposeMSVCEHCoroutine(Proposals &Out);
void proposeMSVCEHHandler(Proposals &Out);
void proposeMSVCEHLoop(Proposals &Out);
void proposeMSVCSEH(Proposals &Out);
void proposeUnreachableToken(Proposals &Out);

} // namespace thinice

#endif
