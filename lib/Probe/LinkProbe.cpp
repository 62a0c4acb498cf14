#include "Probe/LinkProbe.h"
#include "Frontend/HostSetup.h"
#include "Link/Bitcode.h"
#include "Link/LinkFlags.h"
#include "Pipeline/LinkTime.h"
#include "Probe/Attempts.h"
#include "Probe/Phases.h"
#include "Support/Wire.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace thinice {

uint64_t fingerprintOf(const Match &Found) {
  return xxh3_64bits(wire::encode(Found));
}

namespace {

/// The child's side of one attempt.
struct LinkedCompilation {
  clang::CompilerInstance &Compiler;
  const LinkProbeRequest &Request;
  const Attempt &This;
  bool Prune;
  /// Generate all the module's code, unobserved.
  bool EmitsAll;

  Error run() const {
    Expected<std::unique_ptr<TargetMachine>> Target = setUpHost(Compiler);
    if (!Target)
      return Target.takeError();
    This.Recorder.Pass.set("the linker");
    return withLinkedModule(Request.Module,
                            [&](Module &M, const ModuleSummaryIndex *Index) {
                              compile(M, **Target, Index);
                            });
  }

  [[noreturn]] void compile(Module &M, TargetMachine &Target,
                            const ModuleSummaryIndex *Index) const {
    Evidence Listing;
    for (const Function &F : M)
      if (!F.isDeclaration())
        Listing.Emitted.push_back({F.getName().str(), "", tagOf(F)});
    This.Send(Listing);
    Origins Sources(Listing.Emitted);
    StringSet<> Wanted;
    Wanted.insert(Request.Ids.begin(), Request.Ids.end());
    SampleProfile Samples(Compiler.getCodeGenOpts().SampleProfileFile);
    Inspector Inspect({Wanted, Sources, This.Excluded, &Target, Samples,
                       This.Recorder, This.Send});
    relayErrors(M.getContext(), Inspect);
    Inspect.applyExclusions(M);
    if (Prune && This.isWorthLookahead())
      Inspect.startLookahead(M);
    if (!Prune || needsOptimiser(M, Inspect)) {
      auto IgnoreProfile = [](Function &) {};
      PipelineObserver Observer(Inspect, Prune, IgnoreProfile);
      if (Request.IsUnoptimised)
        optimiseAsCompiler(Compiler, M, Observer, Inspect);
      optimiseAtLinkTime(
          M, Target, levelOf(Request.Module.Options, Target.getTargetTriple()),
          Index, Observer, Index);
      if (EmitsAll)
        emitAll(M, Target);
      else
        finishCompiling(M, Target, Inspect);
    }
    Inspect.finishBefore(Phase::Done);
    This.Recorder.finish(FlightRecorder::Ending::Finished);
  }

  static void emitAll(Module &M, TargetMachine &Target) {
    raw_null_ostream Nowhere;
    legacy::PassManager Passes;
    Target.addPassesToEmitFile(Passes, Nowhere, nullptr,
                               CodeGenFileType::ObjectFile);
    Passes.run(M);
  }
};

} // namespace

Evidence probeLink(clang::CompilerInstance &Compiler,
                   const LinkProbeRequest &Request,
                   std::chrono::milliseconds Timeout, bool Prune) {
  auto Probe = [&](bool EmitsAll) {
    return runAttempts({Timeout}, [&](const Attempt &This) {
      return LinkedCompilation{Compiler, Request, This, Prune, EmitsAll}.run();
    });
  };
  Evidence Gathered = Probe(/*EmitsAll=*/false);
  confirmErrors(Gathered, [&] {
    Evidence Whole = Probe(/*EmitsAll=*/true);
    return Whole.Failures.empty() && Whole.Obstacle.empty();
  });
  return Gathered;
}

std::map<uint64_t, Evidence> splitByUnit(const Evidence &Linked,
                                         uint64_t Rest) {
  Origins Symbols(Linked.Emitted);
  std::map<uint64_t, Evidence> Parts;
  auto PartFor = [&](StringRef Symbol) -> Evidence & {
    uint64_t Tag = Symbols.declarationOf(Symbol);
    return Parts[Tag ? Tag : Rest];
  };
  for (const Match &Found : Linked.Matches)
    PartFor(Found.Function).Matches.push_back(Found);
  for (const Omission &Lost : Linked.Omissions)
    PartFor(Lost.Origin).Omissions.push_back(Lost);
  for (const HostFailure &Failure : Linked.Failures)
    PartFor(Failure.Function).Failures.push_back(Failure);
  for (Evidence &Part : make_second_range(Parts))
    Part.Reached = Linked.Reached;
  return Parts;
}

} // namespace thinice
