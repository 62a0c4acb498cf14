#include "Probe/Attempts.h"
#include "Process/Child.h"
#include "Support/Wire.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace thinice {

static std::string describeActivity(const FlightRecorder &Last) {
  if (Last.Pass.get() == InFrontEnd)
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
  if (Result.TimedOut)
    return formatv(
        "the probe timed out {0}, with a limit of {1} s of CPU "
        "time; 'timeout' in .thinice.yaml allows more",
        describeActivity(Last),
        format("%g", std::chrono::duration<double>(Timeout).count()));
  std::string What = Result.describeEnd();
  if (Last.End == FlightRecorder::Ending::OutOfMemory)
    What = "ran out of memory";
  else if (Last.End == FlightRecorder::Ending::Crashed)
    What = "crashed";
  return "the probe " + What + " " + describeActivity(Last);
}

/// The functions that \p Stack shows code being generated for. Instantiations
/// of one template cannot be told apart.
static std::vector<const clang::FunctionDecl *>
functionsOnStack(StringRef Stack, const Program *Code) {
  std::vector<const clang::FunctionDecl *> Found;
  if (!Code)
    return Found;
  const clang::SourceManager &Sources = Code->context().getSourceManager();
  for (const Definition &R : Code->definitions())
    if (const clang::FunctionDecl *Function = R.function();
        Function &&
        Stack.contains(Function->getLocation().printToString(Sources) +
                       ": Generating code for declaration"))
      Found.push_back(Function);
  return Found;
}

namespace {

/// Turns the failures of each attempt into what the next one leaves out.
class Attempts {
public:
  Attempts(const AttemptOptions &Options,
           function_ref<Error(const Attempt &)> Compile)
      : Options(Options), Compile(Compile) {}

  Evidence run() {
    while (attempt()) {
    }
    return std::move(Gathered);
  }

private:
  [[noreturn]] void runChild(FlightRecorder &Recorder, raw_ostream &Parent) {
    Recorder.recordCrashes();
    auto Send = [&](const Evidence &Piece) {
      wire::write(Parent, Piece);
      Parent.flush();
    };
    Evidence Last;
    Last.Obstacle = toString(Compile({Emptied, Excluded, Recorder, Send}));
    Send(Last);
    Recorder.finish(FlightRecorder::Ending::Finished);
  }

  /// True if another attempt can get further.
  bool attempt() {
    auto Recorder = FlightRecorder::create();
    if (!Recorder)
      return giveUp("there is no memory for the probe");
    Expected<ChildResult> Result = Child::run(
        [&](raw_ostream &Parent) { runChild(*Recorder, Parent); },
        std::chrono::ceil<std::chrono::milliseconds>(Options.Timeout - Spent));
    if (!Result)
      return giveUp(toString(Result.takeError()));
    Spent += Result->CpuTime;
    size_t Known = Gathered.Failures.size();
    Gathered.DoneBefore = Phase::FrontEnd;
    Gathered.absorb(Result->Output);

    bool HasFinished = Recorder->End == FlightRecorder::Ending::Finished ||
                       Recorder->End == FlightRecorder::Ending::Abandoned;
    bool HasCrashed = Recorder->End == FlightRecorder::Ending::Crashed;
    // A crash that follows invalid IR may be no more than its consequence.
    if ((HasFinished || HasCrashed) && excludeFailuresFrom(Known))
      return true;
    if (HasFinished)
      return Gathered.DoneBefore != Phase::Done && Gathered.Obstacle.empty() &&
             !Options.MayStopEarly &&
             giveUp("the probe's evidence was cut short");
    if (HasCrashed && !Recorder->InPredicate && excludeCrash(*Recorder))
      return true;
    if (Gathered.DoneBefore == Phase::Done)
      return false;
    Gathered.TimedOut = Result->TimedOut;
    return giveUp(describeObstacle(*Result, *Recorder, Options.Timeout));
  }

  bool giveUp(std::string Why) {
    Gathered.Obstacle = std::move(Why);
    return false;
  }

  bool excludeFailuresFrom(size_t First) {
    Origins Sources(Gathered.Emitted);
    StringSet<> Failed;
    bool IsNew = false;
    for (const HostFailure &Failure : drop_begin(Gathered.Failures, First))
      if (StringRef Origin = Sources.of(Failure.Function);
          Failure.How != HostFailure::Kind::Error &&
          Failed.insert(Origin).second)
        IsNew |= Excluded.add(Failure, Origin);
    return IsNew;
  }

  bool excludeCrash(const FlightRecorder &Last) {
    HostFailure Crash =
        Last.failure(HostFailure::Kind::Crash, Last.FatalError.get());
    auto Generating = functionsOnStack(Last.Stack.get(), Options.Code);
    if (Generating.empty()) {
      Gathered.Failures.push_back(Crash);
      return excludeFailuresFrom(Gathered.Failures.size() - 1);
    }
    bool IsNew = false;
    for (const clang::FunctionDecl *Function : Generating) {
      Crash.Function = Function->getNameAsString();
      Crash.Declaration = Program::identify(Function);
      Gathered.Failures.push_back(Crash);
      IsNew |= Emptied.insert(Function).second;
    }
    return IsNew;
  }

  const AttemptOptions &Options;
  function_ref<Error(const Attempt &)> Compile;
  Evidence Gathered;
  DenseSet<const clang::FunctionDecl *> Emptied;
  Exclusions Excluded;
  std::chrono::microseconds Spent = {};
};

} // namespace

Evidence runAttempts(const AttemptOptions &Options,
                     function_ref<Error(const Attempt &)> Compile) {
  return Attempts(Options, Compile).run();
}

void confirmErrors(Evidence &Gathered, function_ref<bool()> WholeIsSound) {
  auto IsError = [](const HostFailure &Failure) {
    return Failure.How == HostFailure::Kind::Error;
  };
  if (any_of(Gathered.Failures, IsError) && WholeIsSound())
    erase_if(Gathered.Failures, IsError);
}

} // namespace thinice
