#include "Checks.h"
#include "Source/SourceCheck.h"

namespace thinice {

llvm::ArrayRef<SourceCheck> allSourceChecks() {
  static constexpr SourceCheck Table[] = {
      {"thinice-asm-goto-loop", proposeAsmGotoLoop},
      {"thinice-asm-goto-output", proposeAsmGotoOutput},
      {"thinice-chr-coroutine", proposeCHRCoroutine},
      {"thinice-chr-funclet", proposeCHRFunclet},
      {"thinice-coroutine-frame", proposeCoroutineFrame},
      {"thinice-msvc-eh-coroutine", proposeMSVCEHCoroutine},
      {"thinice-msvc-eh-handler", proposeMSVCEHHandler},
      {"thinice-msvc-eh-loop", proposeMSVCEHLoop},
      {"thinice-msvc-seh", proposeMSVCSEH},
      {"thinice-unreachable-token", proposeUnreachableToken},
  };
  return Table;
}

} // namespace thinice
