#include "Judge/Doubts.h"
#include "AST/Queries.h"
#include "Probe/Probe.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace thinice {

std::string hostName() { return "clang " + std::to_string(LLVM_VERSION_MAJOR); }

/// With no word from code generation, the user's own code and all that it uses.
static Definitions usersDefinitions(const Program &Code) {
  Definitions Found;
  const clang::SourceManager &Sources = Code.context().getSourceManager();
  for (const Definition &R : Code.definitions())
    if (!Sources.isInSystemHeader(R.Declaration->getLocation()))
      Found.insert(&R);
  return withAllUsed(std::move(Found));
}

Doubts::Doubts(const Program &Code, const Evidence &Gathered,
               const Origins &Symbols)
    : Gathered(Gathered),
      Emitted(Gathered.Reached.empty()
                  ? usersDefinitions(Code)
                  : emittedDefinitions(Code, Gathered.Emitted)) {
  auto DefinitionOf = [&](StringRef Symbol) {
    return Code.find(Symbols.declarationOf(Symbol));
  };
  StringMap<const HostFailure *> LastOf;
  for (const HostFailure &Failure : Gathered.Failures) {
    if (Failure.How != HostFailure::Kind::Error)
      LastOf[Symbols.of(Failure.Function)] = &Failure;
    const Definition *Emptied = Code.find(Failure.Declaration);
    if (!Emptied)
      continue;
    // What only it uses was never emitted.
    Definitions Inlined = withInlinedCallees({Emptied});
    for (const Definition *R : withAllUsed({Emptied}))
      if (Emitted.insert(R).second || Inlined.contains(R))
        Gaps[R].push_back({&Failure, nullptr});
  }
  for (const Omission &Lost : Gathered.Omissions)
    for (StringRef Symbol : Lost.Symbols)
      if (const Definition *R = DefinitionOf(Symbol))
        Gaps[R].push_back({LastOf.lookup(Symbols.of(Lost.Origin)), &Lost});

  for (StringRef Symbol : Gathered.StaleInProfile)
    if (const Definition *R = DefinitionOf(Symbol))
      Unprofiled.insert(R);
  Unprofiled = withInlinedCallees(std::move(Unprofiled));
}

/// Whether a function had been through all of the defect's stages when the
/// host failed on it.
bool Doubts::wasSeenBefore(const Entry &Defect,
                           const HostFailure &Failure) const {
  if (Failure.Pass == InFrontEnd)
    return Defect.Stages.empty();
  auto Position = [&](const Stage &At) { return find(Gathered.Reached, At); };
  auto Failed = Position(Stage::before(Failure.Pass));
  // The verifier that follows the optimiser is no pass.
  if (Failed == Gathered.Reached.end())
    return all_of(Defect.Stages, [](const Stage &At) {
      return At.When < Stage::Kind::Optimised;
    });
  return all_of(Defect.Stages,
                [&](const Stage &At) { return Position(At) <= Failed; });
}

static Phase decidingPhase(const Entry &Defect) {
  Phase Last = Defect.DecidedBy == Proof::HostFailure &&
                       (Defect.hasPredicate() || !Defect.failsIn(InFrontEnd))
                   ? Phase::BackEnd
                   : Phase::FrontEnd;
  for (const Stage &At : Defect.Stages)
    Last = std::max(Last, At.phase());
  return Last;
}

std::optional<Doubt> Doubts::about(const Candidate &Proposed) const {
  const Entry &Defect = *Proposed.Defect;
  if (decidingPhase(Defect) >= Gathered.DoneBefore)
    return Doubt{Gathered.Obstacle};
  if (!Defect.isHarmless() && Defect.Kind != EntryKind::Rule) {
    for (auto [Failure, Lost] : Gaps.lookup(Proposed.In))
      if ((!Lost || is_contained(Lost->Ids, Defect.Id)) &&
          !wasSeenBefore(Defect, *Failure))
        return Doubt{hostName() + ", the host, first " + Failure->describe(),
                     Failure};
    auto WasReached = [&](const Stage &At) {
      return !At.isAtPass() || is_contained(Gathered.Reached, At);
    };
    if (!Defect.Stages.empty() && none_of(Defect.Stages, WasReached) &&
        is_contained(Gathered.Reached, Stage{Stage::Kind::Optimised}))
      return Doubt{hostName() + ", the host, never ran the pass " +
                   Defect.Stages.front().Pass};
  }
  if (!Defect.NeedsProfile)
    return std::nullopt;
  if (!Gathered.ProfileProblem.empty())
    return Doubt{Gathered.ProfileProblem, nullptr, /*IsAboutProfile=*/true};
  if (Unprofiled.contains(Proposed.In))
    return Doubt{"the function is hot in the profile, but its record does not "
                 "match it under " +
                 hostName() + " (hash mismatch)"};
  return std::nullopt;
}

} // namespace thinice
