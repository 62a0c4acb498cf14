#include "Probe/Probe.h"
#include "Probe/Compilation.h"
#include "Support/Child.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace thinice {

static std::string describeActivity(const FlightRecorder &Last) {
  if (Last.Pass.get().empty())
    return "in code generation";
  std::string Text =
      (Last.InPredicate ? "in thinice's predicate for '" : "in pass '") +
      Last.Pass.get().str() + "'";
  if (!Last.Function.get().empty())
    Text += " on '" + demangle(Last.Function.get()) + "'";
  return Text;
}

/// Why the probe stopped, when it was not for a crash of the host.
static std::string describeObstacle(const ChildResult &Result,
                                    const FlightRecorder &Last,
                                    std::chrono::milliseconds Timeout) {
  std::string What = Result.describeEnd();
  if (Result.TimedOut)
    raw_string_ostream(What) << format(
        " after %g s", std::chrono::duration<double>(Timeout).count());
  else if (Last.End == FlightRecorder::Ending::OutOfMemory)
    What = "ran out of memory";
  else if (Last.End == FlightRecorder::Ending::Crashed)
    What = "crashed";
  return "the probe " + What + " " + describeActivity(Last);
}

/// The functions that \p Stack shows code being generated for. Instantiations
/// of one template cannot be told apart.
static std::vector<const clang::FunctionDecl *>
functionsOnStack(StringRef Stack, const Program &Code) {
  std::vector<const clang::FunctionDecl *> Found;
  const clang::SourceManager &Sources = Code.context().getSourceManager();
  for (const Routine &R : Code.routines())
    if (const clang::FunctionDecl *Function = R.function();
        Function &&
        Stack.contains(Function->getLocation().printToString(Sources) +
                       ": Generating code for declaration"))
      Found.push_back(Function);
  return Found;
}

/// False if there is no function to blame, or it is left out already.
static bool leaveOut(const HostFailure &Failure, Exclusions &Excluded) {
  if (Failure.Owner)
    return Excluded.Owners.insert(Failure.Owner).second;
  return !Failure.Function.empty() &&
         Excluded.Functions.insert(Failure.Function).second;
}

/// Records the crash. False if there is nothing new to leave out.
static bool exclude(const FlightRecorder &Last, const Program &Code,
                    Exclusions &Excluded, Evidence &Gathered) {
  HostFailure Crash{/*IsCrash=*/true,
                    Last.Reached,
                    Last.Pass.get().str(),
                    Last.Function.get().str(),
                    Last.Owner,
                    Last.FatalError.get().str()};
  auto Generating = functionsOnStack(Last.Stack.get(), Code);
  bool IsNew = false;
  for (const clang::FunctionDecl *Function : Generating) {
    Crash.Function = Function->getNameAsString();
    Crash.Owner = Program::identify(Function);
    Gathered.Failures.push_back(Crash);
    Excluded.FromFrontEnd.push_back(Function);
    IsNew |= leaveOut(Crash, Excluded);
  }
  if (!Generating.empty())
    return IsNew;
  Gathered.Failures.push_back(Crash);
  return leaveOut(Crash, Excluded);
}

/// False if no function is known to be invalid that is not left out already.
static bool excludeInvalid(const Evidence &Gathered, Exclusions &Excluded) {
  bool IsNew = false;
  for (const HostFailure &Failure : Gathered.Failures)
    IsNew |= leaveOut(Failure, Excluded);
  return IsNew;
}

Evidence probe(const ProbeRequest &Request) {
  Clock::time_point Deadline = Clock::now() + Request.Timeout;
  Evidence Gathered;
  for (Exclusions Excluded;;) {
    auto Recorder = FlightRecorder::create();
    if (!Recorder) {
      Gathered.Obstacle = "there is no memory for the probe";
      return Gathered;
    }
    Expected<ChildResult> Result = Child::run(
        [&](raw_ostream &Parent) {
          compileUnderInspection(Request, Excluded, *Recorder, Parent);
        },
        Deadline);
    if (!Result) {
      Gathered.Obstacle = toString(Result.takeError());
      return Gathered;
    }
    Gathered.absorb(Result->Output);
    if (Recorder->End == FlightRecorder::Ending::Finished)
      return Gathered;
    // A pass over the whole module can trip over what an earlier one broke.
    if (Recorder->End == FlightRecorder::Ending::Crashed &&
        excludeInvalid(Gathered, Excluded))
      continue;
    bool HostCrashed = Recorder->End == FlightRecorder::Ending::Crashed &&
                       !Recorder->InPredicate;
    if (!HostCrashed || !exclude(*Recorder, Request.Code, Excluded, Gathered)) {
      Gathered.Obstacle = describeObstacle(*Result, *Recorder, Request.Timeout);
      return Gathered;
    }
  }
}

} // namespace thinice
