// libFuzzer's entry point, for a file that defines thinice::fuzz.

#ifndef THINICE_TEST_FUZZ_FUZZER_H
#define THINICE_TEST_FUZZ_FUZZER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"

namespace thinice {

void fuzz(llvm::StringRef Input);

/// Unlike assert, this stays in a release build.
inline void require(bool Holds, const char *Property) {
  if (!Holds)
    llvm::report_fatal_error(Property);
}

} // namespace thinice

// NOLINTNEXTLINE(misc-definitions-in-headers): a fuzzer is one source file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  thinice::fuzz({reinterpret_cast<const char *>(Data), Size});
  return 0;
}

#endif
