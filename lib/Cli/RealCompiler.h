// A clang that the user has, and what it does with a file. It only compiles:
// the user's program is never linked or run.

#ifndef THINICE_CLI_REALCOMPILER_H
#define THINICE_CLI_REALCOMPILER_H

#include "Engine/Command.h"
#include "Support/ScratchFolder.h"

namespace thinice {

struct Trial {
  enum class End : uint8_t { Compiled, Rejected, Crash, Hang, InvalidIR };

  End How = End::Compiled;
  /// What the compiler printed.
  std::string Output = {};

  bool failed() const { return How != End::Compiled && How != End::Rejected; }
  llvm::StringRef symptom() const;
};

struct RealCompiler {
  std::string Name;
  std::string Program;
  unsigned Release;

  static llvm::Expected<RealCompiler> find(llvm::StringRef Name);

  /// Writes only into \p Scratch.
  Trial compile(const Command &Compile, std::chrono::milliseconds Timeout,
                const ScratchFolder &Scratch) const;
};

} // namespace thinice

#endif
