#include "Compilers/Observations.h"
#include "Catalogue/Catalogue.h"
#include "Compilers/Attribution.h"
#include "Frontend/Builds.h"
#include "Frontend/Inputs.h"
#include "IR/Symptom.h"
#include "Link/LinkFlags.h"
#include "Project/Relocation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace thinice {

static Experiment::Unit unitOf(const Job &Work, const Build &TheBuild) {
  Command Compile = applyBuild(Work.Compile, TheBuild);
  return {std::move(Compile.CommandLine), std::move(Compile.Directory),
          Work.Source};
}

static void addLink(Experiment &Asked, const LinkGroup &Group,
                    StringRef Build) {
  Experiment::Link Link{Group.Options, Group.Symbols, {}};
  for (const Job *Work : Group.Files)
    for (const auto &Own :
         buildsOf(Work->Request.Settings, /*IsOptimised=*/true))
      if (Own.Name == Build) {
        Experiment::Unit Unit = unitOf(*Work, Own);
        auto Known = find_if(Asked.Units, [&](const Experiment::Unit &Other) {
          return Experiment::Unit::fields(Other) ==
                 Experiment::Unit::fields(Unit);
        });
        Link.Objects.push_back(Known - Asked.Units.begin());
        if (Known == Asked.Units.end())
          Asked.Units.push_back(std::move(Unit));
      }
  if (none_of(Asked.Links, [&](const Experiment::Link &Other) {
        return wire::encode(Other) == wire::encode(Link);
      }))
    Asked.Links.push_back(std::move(Link));
}

/// Whether the IR of a release that has the defect could show it.
static bool mayShowInIR(const Finding &Found) {
  const Entry *Defect = Catalogue::get().find(Found.Id);
  return Defect ? symptomOf(Found.Id) || !Defect->Breaks.empty()
                : !Found.Rule.empty();
}

Observed::Observed(AnalysedFile &File, const Build &TheBuild,
                   const RealCompiler &Compiler,
                   std::chrono::milliseconds Limit)
    : File(&File), TheBuild(TheBuild),
      Asked{Compiler, {unitOf(*File.Work, TheBuild)}}, Limit(Limit) {
  const Job &Work = *File.Work;
  if (auto Linked = Work.Links.find(TheBuild.Name); Linked != Work.Links.end())
    for (const auto &[Group, For] : Linked->second) {
      if (!For.overlaps(release()))
        continue;
      if (Group->IsWhole)
        WholeLinks.push_back(Group);
      else
        addLink(Asked, *Group, TheBuild.Name);
    }
  if (Asked.Links.empty() && WholeLinks.empty())
    for (const LinkOptions &Options :
         linksOfBuild(Work.Request.Link.Options, TheBuild.Flags,
                      Asked.Units.front().CommandLine))
      Asked.Links.push_back({Options});
  for (const Finding &Found : File.Findings) {
    if (Found.Level != Severity::Warning || !concerns(Found) ||
        !Found.Affected.overlaps(release()))
      continue;
    Asked.ExpectsFailure |=
        effectOf(Found) != EffectKind::WrongCode || !isSilent(Found);
    if (mayShowInIR(Found) && none_of(Asked.Questions, [&](const Question &Q) {
          return Q.isAbout(Found);
        }))
      Asked.Questions.push_back({Found.Id, Found.Symbol, Found.Function});
  }
}

Problem Observed::timeOut() const {
  return {"", name() + ", ran out of time on " + File->Work->Source +
                  "; 'timeout' in .thinice.yaml allows more"};
}

static void observeEach(std::vector<Observed> &All, const Runner &Pool,
                        Results &Run) {
  std::vector<Job> Jobs;
  auto ObservedFor = [&](const Job &Work) -> Observed & {
    return All[&Work - Jobs.data()];
  };
  Task Observe{
      "observe", [&](const Job &Work) {
        Report Result;
        auto Scratch = ScratchFolder::create();
        if (!Scratch) {
          Result.Problems = {toString(Scratch.takeError())};
          return Result;
        }
        Observed &One = ObservedFor(Work);
        std::vector<std::string> Read;
        One.Seen = observe(One.Asked, One.Limit, **Scratch, Read);
        for (const std::string &Path :
             std::set<std::string>(Read.begin(), Read.end()))
          Result.Inputs.push_back({Path, stampOf(Path)});
        Result.IsTransient =
            !One.Seen.WhyUnlinked.empty() ||
            (One.Seen.Result.How == Trial::End::TimedOut && !One.hangs());
        Result.Answer = wire::encode(Relocation(Work).withoutRoots(One.Seen));
        return Result;
      }};
  for (const Observed &One : All) {
    Job &Work = Jobs.emplace_back(One.File->Work->doing(Observe));
    Work.Request.Settings.Timeout *= One.Asked.Units.size();
    // The analysis knows more of the inputs: profiles, and what was not found.
    Work.Argument = wire::encode(Relocation(Work).withoutRoots(One.Asked)) +
                    utostr(One.File->DigestOfInputs);
  }
  Pool.run(Jobs, [&](const Job &Work, const Report &Result) {
    Observed &One = ObservedFor(Work);
    if (std::optional<Observation> Seen =
            wire::decode<Observation>(Result.Answer)) {
      One.Seen = Relocation(Work).withRoots(std::move(*Seen));
      return;
    }
    Run.Problems.insert({Work.Source, "with " + One.name() + ": " +
                                          join(Result.Problems, "; ")});
    One.File = nullptr;
  });
}

/// Gives the failure of a full link to the file whose function it is about.
static void shareOut(const Observed &Whole, const LinkGroup &Group,
                     ArrayRef<Observed *> Files) {
  const Observation &Link = Whole.Seen;
  const Job *Owner = Group.Owners.lookup(originalSymbol(Link.Site.Symbol));
  bool IsOwned = any_of(
      Files, [&](const Observed *One) { return One->File->Work == Owner; });
  bool IsExpected = Whole.Asked.ExpectsFailure;
  for (Observed *One : Files) {
    Observation &Own = One->Seen;
    if (Own.Result.How != Trial::End::Compiled)
      continue;
    bool IsBlamed = IsOwned      ? One->File->Work == Owner
                    : IsExpected ? One->Asked.ExpectsFailure
                                 : One == Files.front();
    if (!Link.WhyUnlinked.empty()) {
      Own.WhyUnlinked = Link.WhyUnlinked;
    } else if (!Link.IsOfLink) {
      Own.WhyUnlinked =
          "the link was not made, since one of its files does not compile";
    } else if (IsBlamed) {
      Own.Result = Link.Result;
      Own.Site = Link.Site;
    } else if (Link.Result.How != Trial::End::Compiled) {
      Own.WhyUnlinked = "the link first fails on another file";
    }
  }
}

void observeAll(std::vector<Observed> &All, const Runner &Pool, Results &Run) {
  observeEach(All, Pool, Run);
  erase_if(All, [](const Observed &One) { return !One.File; });

  std::map<std::pair<const LinkGroup *, std::string>, std::vector<Observed *>>
      ByLink;
  for (Observed &One : All)
    for (const LinkGroup *Group : One.WholeLinks)
      if (One.Seen.Result.How == Trial::End::Compiled)
        ByLink[{Group, One.compiler().Name}].push_back(&One);
  std::vector<Observed> Links;
  for (const auto &[Key, Files] : ByLink) {
    Observed &Whole = Links.emplace_back(*Files.front());
    Whole.Asked.Questions.clear();
    Whole.Asked.ExpectsFailure = any_of(
        Files, [](const Observed *One) { return One->Asked.ExpectsFailure; });
    addLink(Whole.Asked, *Key.first, Whole.TheBuild.Name);
    Whole.Limit *= Whole.Asked.Units.size();
    Whole.Seen = {};
  }
  observeEach(Links, Pool, Run);
  for (auto [Whole, Entry] : zip_equal(Links, ByLink))
    shareOut(Whole, *Entry.first.first, Entry.second);
}

} // namespace thinice
