#include "Support/Subprocess.h"
#include "Support/Files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <unistd.h>

using namespace llvm;

namespace thinice {

static constexpr int CannotStart = 127;

void execute(ArrayRef<std::string> Arguments) {
  std::vector<char *> Pointers;
  for (const std::string &Argument : Arguments)
    Pointers.push_back(const_cast<char *>(Argument.c_str()));
  Pointers.push_back(nullptr);
  execvp(Pointers.front(), Pointers.data());
  errs() << "cannot run '" << Arguments.front() << "': " << sys::StrError()
         << '\n';
  _exit(CannotStart);
}

ChildResult runProgram(ArrayRef<std::string> Arguments,
                       std::chrono::milliseconds Timeout,
                       const std::string &Folder,
                       ArrayRef<std::string> Environment) {
  Expected<ChildResult> Result = Child::run(
      [&](raw_ostream &) {
        dup2(Child::ResultsDescriptor, STDOUT_FILENO);
        dup2(Child::ResultsDescriptor, STDERR_FILENO);
        for (const std::string &Setting : Environment)
          putenv(const_cast<char *>(Setting.c_str()));
        if (chdir(Folder.c_str()) != 0)
          _exit(CannotStart);
        execute(Arguments);
      },
      Clock::now() + Timeout);
  if (!Result)
    return {toString(Result.takeError()), false, 0, CannotStart};
  return std::move(*Result);
}

std::optional<unsigned> llvmVersionOf(const std::string &Program) {
  ChildResult Result =
      runProgram({Program, "--version"}, std::chrono::seconds(30));
  SmallVector<StringRef> Parts;
  unsigned Major = 0;
  if (Result.succeeded() &&
      Regex("(clangd?|LLVM) version ([0-9]+)").match(Result.Output, &Parts) &&
      !Parts[2].getAsInteger(10, Major))
    return Major;
  return std::nullopt;
}

std::string installedFile(StringRef Name) {
  std::string Self = realPath("/proc/self/exe");
  return absolutePath(Name,
                      sys::path::parent_path(sys::path::parent_path(Self)));
}

} // namespace thinice
