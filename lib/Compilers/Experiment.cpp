#include "Compilers/Experiment.h"
#include "Compilers/RealLinker.h"
#include "Compilers/ReleaseCommand.h"
#include "Compilers/ReleaseIR.h"
#include "Frontend/Retarget.h"
#include "Support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace thinice {

using End = Trial::End;

/// The folders that the driver adds: the standard library's and the system's.
static SmallVector<StringRef> libraryFolders(const Invocation &FrontEnd) {
  SmallVector<StringRef> Folders;
  for (auto [Name, Value] :
       zip(FrontEnd.Arguments, drop_begin(FrontEnd.Arguments)))
    if (Name == "-internal-isystem" || Name == "-internal-externc-isystem")
      Folders.emplace_back(Value);
  return Folders;
}

/// A header that is missing or a module that cannot be read is a fatal error.
static bool rejectsOwnCode(const Invocation &FrontEnd, const Trial &Rejected) {
  std::string Complaint = Rejected.complaint();
  return hasSourceError(Complaint) &&
         !StringRef(Complaint).contains("fatal error") &&
         none_of(libraryFolders(FrontEnd), [&](StringRef Folder) {
           return StringRef(Complaint).starts_with(Folder);
         });
}

/// Release builds skip the verifier, and some crashes need an unlucky heap.
static Invocation strictly(Invocation FrontEnd) {
  erase(FrontEnd.Arguments, "-disable-llvm-verifier");
  return FrontEnd.withGuardedHeap();
}

static Invocation verifyingEachPass(const Invocation &FrontEnd) {
  return strictly(FrontEnd).with({"-llvm-verify-each"});
}

namespace {

class Observer {
public:
  Observer(const Experiment &Asked, std::chrono::milliseconds Limit,
           const ScratchFolder &Scratch, std::vector<std::string> &Read)
      : Asked(Asked), Limit(Limit), Scratch(Scratch), Read(Read) {}

  Observation run() {
    std::optional<Observation> First;
    for (const Words &Library :
         libraryChoices(Asked.Compiler, Asked.Units.front().command())) {
      Seen = {};
      Seen.Library = Library;
      compileWith(Library);
      if (Seen.Result.How != End::Rejected || Seen.RejectsOwnCode) {
        First.reset();
        break;
      }
      if (!First)
        First = Seen;
    }
    if (First)
      Seen = std::move(*First);
    if (Seen.Result.How != End::Rejected &&
        Seen.Result.How != End::BackEndError)
      Seen.Result.Output.clear();
    Seen.Answers.resize(Asked.Questions.size());
    return std::move(Seen);
  }

private:
  Expected<Invocation> plan(const Experiment::Unit &Unit,
                            const Words &Library) const {
    Expected<Invocation> Planned = Asked.Compiler.plan(
        forRelease(Unit.command(), Asked.Compiler, Library), Limit, Scratch);
    if (!Planned)
      return Planned;
    Read.push_back(Unit.Source);
    for (StringRef Folder : libraryFolders(*Planned))
      Read.push_back(absolutePath(Folder, Unit.Directory));
    // The diagnostics are read, and fat objects only add to the work.
    erase(Planned->Arguments, "-fcolor-diagnostics");
    erase(Planned->Arguments, "-ffat-lto-objects");
    return Planned->withoutPrecompiledHeader().withoutPlugins().with(
        {"-fno-caret-diagnostics", "-header-include-file",
         Scratch.file("headers"), "-sys-header-deps"});
  }

  /// Unlike a dependency file, this list is written before a crash.
  void noteHeaders(const Invocation &FrontEnd) {
    if (auto Listed = MemoryBuffer::getFile(Scratch.file("headers")))
      for (StringRef Header : split((*Listed)->getBuffer(), '\n'))
        Read.push_back(absolutePath(Header, FrontEnd.Folder));
  }

  void compileWith(const Words &Library) {
    Expected<Invocation> FrontEnd = plan(Asked.Units.front(), Library);
    if (!FrontEnd) {
      Seen.Result = {End::Rejected, toString(FrontEnd.takeError())};
      return;
    }
    compile(*FrontEnd);
    noteHeaders(*FrontEnd);
    if (Seen.Result.How == End::Compiled && defersToLink(*FrontEnd))
      if (Error Failure = link(*FrontEnd, Library))
        Seen.WhyUnlinked =
            "the link was not made, since " + toString(std::move(Failure));
  }

  /// The ordinary case costs one run of the compiler, IR or no IR.
  void compile(Invocation &FrontEnd) {
    ReleaseIR Own(strictly(FrontEnd), Scratch);
    // The rules that look at finished IR are about funclets.
    bool ChecksRules =
        tripleOf(Asked.Units.front().command()).isWindowsMSVCEnvironment();
    bool WantsIR = ChecksRules || any_of(Asked.Questions, isAboutOptimisedIR);
    if (Asked.ExpectsFailure || !WantsIR || !Own.compileInTwoSteps()) {
      Trial Strict = strictly(FrontEnd).run();
      if (Strict.How == End::Rejected &&
          FrontEnd.dropRefusedFlags(Strict.Output))
        return compile(FrontEnd);
      weigh(FrontEnd, std::move(Strict));
    }
    if (!Seen.Result.failed() && Seen.Result.How != End::Compiled)
      return;
    Seen.Answers = Own.answer(Asked.Questions);
    if (WantsIR && Seen.Result.How == End::Compiled)
      Seen.Breaches = Own.breaches();
  }

  /// Keeps what \p Attempt came to, and says whether it compiled.
  bool keep(const Invocation &Attempt, Trial Result) {
    // After an error of the source, a crash says nothing about valid code.
    if (Result.How == End::Crash && hasSourceError(Result.Output) &&
        CrashSite::read(Result.Output).Pass.empty())
      Result.How = End::Rejected;
    if (Result.How == End::Rejected &&
        Attempt.writing({"-emit-llvm-only", "-disable-llvm-passes"}, "-")
                .run()
                .How == End::Compiled)
      Result.How = End::BackEndError;
    Seen.RejectsOwnCode =
        Result.How == End::Rejected && rejectsOwnCode(Attempt, Result);
    Seen.Site = Result.How == End::Compiled || Result.How == End::Rejected
                    ? CrashSite()
                    : Attempt.locate(Result);
    Seen.Result = std::move(Result);
    return Seen.Result.How == End::Compiled;
  }

  /// Invalid IR trips whichever pass looks at it next.
  void findEarlierBreak(const Invocation &FrontEnd) {
    if (!Asked.ExpectsFailure || Seen.Result.How != End::Crash ||
        Seen.Site.IsInFrontEnd)
      return;
    if (CrashSite Earlier =
            CrashSite::read(verifyingEachPass(FrontEnd).run().Output);
        Earlier.IsInvalidIR)
      Seen.Site.BrokenBy = Earlier.Pass;
  }

  void weigh(const Invocation &FrontEnd, Trial Strict) {
    bool IsSuspect = Strict.How == End::Crash || Strict.How == End::InvalidIR;
    // What the user's own build would do is the better account of a failure.
    if ((IsSuspect || (Asked.ExpectsFailure && Strict.How == End::Compiled)) &&
        !keep(FrontEnd, FrontEnd.run()))
      return findEarlierBreak(FrontEnd);
    // The verifier also objects to debug information, which does no harm.
    if (Invocation Bare = FrontEnd.withoutDebugInfo();
        Strict.How == End::InvalidIR && Bare.Arguments != FrontEnd.Arguments)
      Strict = strictly(Bare).run();
    if (!keep(strictly(FrontEnd), std::move(Strict)))
      return findEarlierBreak(FrontEnd);
    if (!Asked.ExpectsFailure)
      return;

    // Later passes can hide what these two broke. Others break IR harmlessly.
    Invocation EachPass = verifyingEachPass(FrontEnd);
    Trial Verified = EachPass.run();
    if (CrashSite Site = CrashSite::read(Verified.Output);
        StringRef(Site.Pass).contains("CoroSplit") ||
        StringRef(Site.Pass).contains("ControlHeightReduction"))
      keep(EachPass, std::move(Verified));
  }

  Error link(const Invocation &FrontEnd, const Words &Library) {
    std::vector<std::string> Objects{Scratch.file("out.o")};
    for (const Experiment::Unit &Peer : drop_begin(Asked.Units)) {
      Expected<Invocation> Unit = plan(Peer, Library);
      if (!Unit)
        return Unit.takeError();
      Objects.push_back(Scratch.file(utostr(Objects.size()) + ".o"));
      Trial Made = Unit->writing({"-emit-llvm-bc"}, Objects.back()).run();
      noteHeaders(*Unit);
      if (Made.How != End::Compiled)
        return makeError("one of its files does not compile: " +
                         Made.complaint());
    }
    for (const Experiment::Link &Next : Asked.Links) {
      std::vector<std::string> Inputs;
      Inputs.reserve(Next.Objects.size());
      for (size_t Index : Next.Objects)
        Inputs.push_back(Objects[Index]);
      Expected<Invocation> Link = planLink(Asked.Compiler, FrontEnd, Inputs,
                                           Next.Options, Next.Symbols, Scratch);
      if (!Link)
        return Link.takeError();
      Trial Linked = Link->withGuardedHeap().run();
      if (Linked.How == End::Compiled && Asked.ExpectsFailure)
        Linked = Link->run();
      if (Linked.How == End::Rejected)
        return makeError("lld refuses it: " + Linked.complaint());
      Seen.Site = CrashSite::read(Linked.Output);
      Seen.IsOfLink = true;
      Seen.Result = std::move(Linked);
      if (Seen.Result.How != End::Compiled)
        break;
    }
    return Error::success();
  }

  const Experiment &Asked;
  std::chrono::milliseconds Limit;
  const ScratchFolder &Scratch;
  std::vector<std::string> &Read;
  Observation Seen;
};

} // namespace

Observation observe(const Experiment &Asked, std::chrono::milliseconds Limit,
                    const ScratchFolder &Scratch,
                    std::vector<std::string> &Read) {
  Read.push_back(Asked.Compiler.Path);
  Read.push_back(Asked.Compiler.fileBeside("../include/c++/v1"));
  return Observer(Asked, Limit, Scratch, Read).run();
}

} // namespace thinice
