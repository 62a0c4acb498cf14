#include "Cli/RealCompiler.h"
#include "Support/Error.h"
#include "Support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace thinice {

using Words = std::vector<std::string>;

StringRef Trial::symptom() const {
  if (How == End::Hang)
    return "hang";
  return How == End::InvalidIR ? "invalid IR" : "crash";
}

Expected<RealCompiler> RealCompiler::find(StringRef Name) {
  std::string Program = Name.contains('/') ? absolutePath(Name) : Name.str();
  if (std::optional<unsigned> Release = llvmVersionOf(Program))
    return RealCompiler{Name.str(), Program, *Release};
  return makeError("'" + Name + "' does not run, or is not a clang");
}

static Trial classify(ChildResult Run) {
  static const Regex Invalid("Broken (function|module) found");
  static const Regex Crashed(
      "Stack dump|error in backend|due to signal|LLVM ERROR");
  Trial::End How = Trial::End::Rejected;
  if (Run.succeeded())
    How = Trial::End::Compiled;
  else if (Run.TimedOut)
    How = Trial::End::Hang;
  else if (Invalid.match(Run.Output))
    How = Trial::End::InvalidIR;
  else if (Run.Signal || Crashed.match(Run.Output))
    How = Trial::End::Crash;
  return {How, std::move(Run.Output)};
}

/// Takes out the flags that \p Complaints refuses. False if there are none.
static bool dropRefusedFlags(Words &Arguments, StringRef Complaints) {
  size_t Before = Arguments.size();
  for (StringRef Line : split(Complaints, '\n'))
    if (Line.contains("unknown argument") ||
        Line.contains("unsupported option"))
      erase(Arguments, Line.split('\'').second.split('\'').first);
  return Arguments.size() < Before;
}

/// The front end's own command line, which is the last that -### prints. Run by
/// itself, it leaves no process behind a time-out and no crash report.
static Expected<Words> frontEndCommand(Words Driver,
                                       const std::string &Folder) {
  constexpr std::chrono::minutes Timeout(1);
  ChildResult Plan;
  do
    Plan = runProgram(Driver, Timeout, Folder);
  while (dropRefusedFlags(Driver, Plan.Output));
  for (StringRef Line : split(Plan.Output, '\n')) {
    if (Line.contains("error: "))
      return makeError(Line);
    if (Line.contains("\"-cc1\""))
      return splitWords(Line);
  }
  return makeError("it plans no compilation");
}

/// A precompiled header suits only the compiler that made it: read its source.
static void replacePrecompiledHeader(Words &FrontEnd, StringRef Folder) {
  auto Option = find(FrontEnd, "-include-pch");
  if (FrontEnd.end() - Option < 2)
    return;
  std::string Header = StringRef(Option[1]).rsplit('.').first.str();
  if (!sys::fs::exists(absolutePath(Header, Folder)))
    return;
  Option = FrontEnd.erase(Option, Option + 2);
  if (!is_contained(FrontEnd, Header))
    FrontEnd.insert(Option, {"-include", Header});
}

Trial RealCompiler::compile(const Command &Compile,
                            std::chrono::milliseconds Timeout,
                            const ScratchFolder &Scratch) const {
  Command Planned = Compile;
  Planned.CommandLine = withoutOutputs(Compile.CommandLine);
  bool MSVC = isMSVCStyle(Compile.CommandLine);
  Planned.CommandLine.front() = Program;
  extendCommand(
      Planned, {MSVC ? "--driver-mode=cl" : "--driver-mode=gcc"},
      {"-###", "-c", "-w", "-Wno-everything", "-o", Scratch.file("out.o")});
  Expected<Words> FrontEnd =
      frontEndCommand(Planned.CommandLine, Compile.Directory);
  if (!FrontEnd)
    return {Trial::End::Rejected, toString(FrontEnd.takeError())};
  replacePrecompiledHeader(*FrontEnd, Compile.Directory);

  auto Attempt = [&](const Words &Arguments, Words Environment = {}) {
    Environment.insert(Environment.end(), {"LLVM_DISABLE_SYMBOLIZATION=1",
                                           "TMPDIR=" + Scratch.path()});
    return classify(
        runProgram(Arguments, Timeout, Compile.Directory, Environment));
  };
  Trial AsShipped = Attempt(*FrontEnd);
  if (AsShipped.How != Trial::End::Compiled)
    return AsShipped;

  // Release builds skip the verifier, and some crashes need an unlucky heap.
  // LD_PRELOAD cannot name a path with a space, so the folder goes separately.
  erase(*FrontEnd, "-disable-llvm-verifier");
  const char *Libraries = getenv("LD_LIBRARY_PATH");
  Trial Strict =
      Attempt(*FrontEnd, {"LD_PRELOAD=libthinice-redzone.so",
                          "LD_LIBRARY_PATH=" + installedFile("lib") +
                              (Libraries ? ":" + std::string(Libraries) : "")});
  if (Strict.failed())
    return Strict;

  // Later passes can hide what these two broke. Others break IR harmlessly.
  FrontEnd->emplace_back("-llvm-verify-each");
  Trial Each = Attempt(*FrontEnd);
  bool Counts = Each.How == Trial::End::InvalidIR &&
                Regex("CoroSplit|ControlHeightReduction").match(Each.Output);
  return Counts ? Each : AsShipped;
}

} // namespace thinice
