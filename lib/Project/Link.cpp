#include "Project/Link.h"
#include "Engine/AtLink.h"
#include "Link/LinkFlags.h"
#include "Support/Wire.h"

using namespace llvm;

namespace thinice {

using Step = LinkRequest::Step;

static constexpr StringLiteral Unchecked = "the link could not be checked: ";

static bool mayUseLTO(ArrayRef<std::string> Flags) {
  return any_of(Flags, [](StringRef Flag) { return Flag.contains("-flto"); });
}

bool mayBeLinked(const Job &Work) {
  return !Work.isReplay() &&
         (mayUseLTO(Work.Compile.CommandLine) ||
          any_of(Work.Request.Settings.Builds, [](const Build &TheBuild) {
            return mayUseLTO(TheBuild.Flags);
          }));
}

static Job withLink(Job Work, LinkRequest Link) {
  Work.Request.Link = std::move(Link);
  return Work;
}

LinkCheck::LinkCheck(Selection &Chosen, const Runner &Pool, bool HasRealLinkers)
    : Pool(Pool), Modules(
                      Objects,
                      [this](const Job &Owner, ArrayRef<const Job *> Members) {
                        return Files.at(&Owner).Is != Role::OnlyPeer &&
                               any_of(Members, [&](const Job *Work) {
                                 return isChosen(Work);
                               });
                      },
                      HasRealLinkers) {
  std::vector<const Job *> All;
  for (auto [Jobs, Is] : {std::pair(&Chosen.Jobs, Role::Chosen),
                          {&Chosen.Unnamed, Role::Unnamed},
                          {&Chosen.OnlyPeers, Role::OnlyPeer}})
    for (Job &Work : *Jobs) {
      All.push_back(&Work);
      Files.try_emplace(&Work, File{&Work, Is});
    }
  if (none_of(make_pointee_range(All), mayBeLinked))
    return;
  Programs = findPrograms(All, Notices);
  for (const LinkedProgram &Linked : Programs) {
    LinkOptions Options = withLinkFlags({}, Linked.Line);
    auto IsSame = [&](const LinkOptions &Other) {
      return LinkOptions::fields(Other) == LinkOptions::fields(Options);
    };
    for (const LinkedProgram::Input &Input : Linked.Inputs)
      if (Input.Work && !Input.Mode.IsShared && !Linked.Line.empty() &&
          mayBeLinked(*Input.Work))
        if (auto &Links = Files.at(Input.Work).Work->Request.Link.Options;
            none_of(Links, IsSame))
          Links.push_back(Options);
  }
  for (Job &Work : make_filter_range(Chosen.Jobs, mayBeLinked)) {
    Work.Request.Link.Does = Step::Alongside;
    Work.Request.Link.Tag = tagOf(Work);
  }
  erase_if(Programs, [&](const LinkedProgram &Linked) {
    return none_of(Linked.Inputs, [&](const LinkedProgram::Input &Input) {
      return isChosen(Input.Work) && mayBeLinked(*Input.Work);
    });
  });
}

void LinkCheck::record(const Job &Work, Report &Result) {
  Files.at(&Work).HasFailed = !Result.Problems.empty();
  if (Result.Units.empty())
    return;
  if (Error Failure = Objects.add(Work, std::exchange(Result.Units, {}),
                                  Pool.Earlier.digest(Work, Result.Inputs)))
    Problems.insert(
        {Work.Source, Unchecked.str() + toString(std::move(Failure))});
}

void LinkCheck::makeUnits(const std::set<JobInBuild> &Wanted, Step How) {
  std::vector<const Job *> Originals;
  std::vector<Job> Jobs;
  for (const auto &[Work, Build] : Wanted) {
    Originals.push_back(Work);
    Jobs.push_back(withLink(*Work, {How, Build, tagOf(*Work)}));
  }
  Pool.run(Jobs, [&](const Job &Work, Report Result) {
    for (const std::string &Problem : Result.Problems)
      Notices.insert("the link was checked without " + Work.Source + ": " +
                     Problem);
    record(*Originals[&Work - Jobs.data()], Result);
  });
}

std::set<std::string>
LinkCheck::buildsWithConstruct(const LinkedProgram &Linked) {
  std::set<std::string> Builds;
  for (const LinkedProgram::Input &Input : Linked.Inputs)
    if (Input.Work && !Input.Mode.IsShared)
      for (const auto &[Build, Views] : Objects.of(*Input.Work))
        if (any_of(Views, [](const BitcodeObject &View) {
              return !View.isNative() && !View.Unit.Ids.empty();
            }))
          Builds.insert(Build);
  return Builds;
}

/// A file with no construct is compiled only if its program has one.
void LinkCheck::compilePrograms() {
  std::set<JobInBuild> Wanted;
  for (const LinkedProgram &Linked : Programs)
    for (const LinkedProgram::Input &Input : Linked.Inputs)
      if (Input.Work && !Input.Mode.IsShared && !isChosen(Input.Work) &&
          mayBeLinked(*Input.Work))
        Wanted.emplace(Input.Work, "");
  makeUnits(std::exchange(Wanted, {}), Step::UnitsOfConstructs);
  for (const LinkedProgram &Linked : Programs)
    for (const std::string &Build : buildsWithConstruct(Linked))
      for (const LinkedProgram::Input &Input : Linked.Inputs)
        if (Input.Work && !Files.at(Input.Work).HasFailed &&
            Objects.of(*Input.Work, Build).empty() &&
            (!Linked.Line.empty() || mayBeLinked(*Input.Work)))
          Wanted.emplace(Input.Work, Build);
  makeUnits(Wanted, Step::Units);
}

void LinkCheck::noteNews(PlannedModule &Module, const Evidence &Gathered,
                         News &Into) {
  DenseMap<uint64_t, const Job *> ByTag;
  for (const BitcodeObject *Owner : Module.Owners)
    ByTag[tagOf(*Owner->Work)] = Owner->Work;
  if (Module.Group.IsWhole)
    for (const EmittedFunction &Function : Gathered.Emitted)
      Module.Group.Owners[Function.Symbol] = ByTag.lookup(Function.Declaration);

  std::map<uint64_t, Evidence> Parts =
      splitByUnit(Gathered, tagOf(*Module.Owners.front()->Work));
  for (const BitcodeObject *Owner : Module.Owners) {
    const Evidence &Own = Parts[tagOf(*Owner->Work)];
    const std::vector<uint64_t> &Seen = Owner->Unit.Matches;
    std::set<uint64_t> Known(Seen.begin(), Seen.end());
    if (Own.Failures.empty() && all_of(Own.Matches, [&](const Match &Found) {
          return Known.count(fingerprintOf(Found));
        }))
      continue;
    const LinkOptions &Options = Module.Probe.Module.Options;
    const std::string &Build = Owner->Unit.Build;
    LinkRequest First{Step::Judge, Build, 0, {Options}};
    std::vector<LinkOutcome> &Outcomes =
        Into.try_emplace({{Owner->Work, Build}, wire::encode(Options)}, First)
            .first->second.Outcomes;
    Outcomes.push_back(
        {Module.For, wire::encode(Own), Module.Digest, Module.Devirtualised});
  }
}

LinkCheck::News LinkCheck::probeModules() {
  std::vector<Job> Jobs;
  std::vector<PlannedModule *> Planned;
  auto ModuleFor = [&](const Job &Work) -> PlannedModule & {
    return *Planned[&Work - Jobs.data()];
  };
  Task Probe{"link", [&](const Job &Work) {
               const PlannedModule &Module = ModuleFor(Work);
               return analyseLink(Work.Compile, Work.Request,
                                  buildOf(*Module.Owners.front()),
                                  Module.Probe);
             }};
  for (auto &[Key, Module] : Modules.All) {
    for (const BitcodeObject *Owner : Module.Owners)
      if (!Module.Group.Files.empty())
        Files.at(Owner->Work)
            .Work->Links[Owner->Unit.Build]
            .emplace_back(&Module.Group, Module.For);
    Planned.push_back(&Module);
    Job &Work = Jobs.emplace_back(Module.Owners.front()->Work->doing(Probe));
    Work.Argument = Key;
    Work.Request.Link.Does = Step::Probe;
    Work.Request.Settings.Timeout *= Module.Size;
  }
  News Found;
  Pool.run(Jobs, [&](const Job &Work, const Report &Result) {
    for (const std::string &Problem : Result.Problems)
      Problems.insert({Work.Source, Unchecked.str() + Problem});
    noteNews(ModuleFor(Work),
             wire::decode<Evidence>(Result.Answer).value_or(Evidence()), Found);
  });
  return Found;
}

void LinkCheck::run(Receiver Receive) {
  compilePrograms();
  for (const LinkedProgram &Linked : Programs)
    for (const std::string &Build : buildsWithConstruct(Linked))
      forEachSlice(
          Linked, Build, Objects, Notices,
          [&](Expected<const LinkSlice &> Slice) {
            if (Error Failure = Slice ? Modules.add(*Slice) : Slice.takeError())
              Problems.insert({Linked.Output,
                               Unchecked.str() + toString(std::move(Failure))});
          });

  std::vector<const Job *> Originals;
  std::vector<Job> Jobs;
  for (auto &[Key, Link] : probeModules()) {
    // The order in which the probes have ended must not show.
    sort(Link.Outcomes, [](const LinkOutcome &A, const LinkOutcome &B) {
      return wire::encode(A) < wire::encode(B);
    });
    Originals.push_back(Key.first.first);
    Jobs.push_back(withLink(*Originals.back(), std::move(Link)));
  }
  Pool.run(Jobs, [&](const Job &Work, Report Result) {
    Receive(*Originals[&Work - Jobs.data()], std::move(Result));
  });
}

} // namespace thinice
