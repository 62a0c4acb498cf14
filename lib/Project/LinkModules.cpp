#include "Project/LinkModules.h"
#include "Frontend/Builds.h"
#include "Link/LinkFlags.h"
#include "Process/Child.h"
#include "Support/Error.h"
#include "Support/Wire.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace thinice {

using Part = LinkSlice::Part;

Build buildOf(const BitcodeObject &Object) {
  for (bool IsOptimised : {true, false})
    for (Build &Next : buildsOf(Object.Work->Request.Settings, IsOptimised))
      if (Next.Name == Object.Unit.Build)
        return std::move(Next);
  llvm_unreachable("a unit is made in one of its job's builds");
}

static LinkOptions optionsFor(const Part &Owner, const LinkSlice &Slice) {
  Build TheBuild = buildOf(*Owner.Object);
  LinkOptions Options =
      linksOfBuild(
          Slice.Known, TheBuild.Flags,
          applyBuild(Owner.Object->Work->Compile, TheBuild).CommandLine)
          .front();
  Options.ExportsSymbols = Slice.ExportsSymbols;
  return Options;
}

static std::vector<BitcodeInput> inputsOf(const LinkSlice &Slice) {
  std::vector<BitcodeInput> Inputs;
  Inputs.reserve(Slice.Parts.size());
  for (const Part &Next : Slice.Parts)
    Inputs.push_back({Next.Object->Path, Next.Resolved});
  return Inputs;
}

/// \p Members have to be in the link's order.
static void
fillGroup(LinkGroup &Group, ArrayRef<const Part *> Members,
          function_ref<bool(StringRef, const Resolution &)> IsInternal) {
  std::set<StringRef> Internal, External;
  for (const Part *Member : Members) {
    Group.Files.push_back(Member->Object->Work);
    for (auto [Symbol, Resolved] :
         zip_equal(*Member->Object->Symbols, Member->Resolved)) {
      if (Symbol.IsUndefined || Symbol.IRName.empty())
        continue;
      if (Resolved.IsRedefined)
        Group.Symbols.Redefined.push_back(Symbol.Name.str());
      if (IsInternal(Symbol.IRName, Resolved))
        Internal.insert(Symbol.IRName);
      else if (Symbol.IsHidden || Symbol.IsOmittable)
        External.insert(Symbol.IRName);
    }
  }
  Group.Symbols.Internal = Words(Internal.begin(), Internal.end());
  Group.Symbols.External = Words(External.begin(), External.end());
}

/// A real linker gets only \p Members, and the virtual tables that it needs to
/// make the same calls direct. The thin link speaks for the rest.
static void fillThinGroup(LinkGroup &Group, std::vector<const Part *> Members,
                          const LinkSlice &Slice, const ThinLinkResult &Link) {
  auto IsDirect = [&](StringRef Name) {
    return binary_search(Link.Devirtualised, Name);
  };
  StringSet<> Defined;
  for (const Part *Member : Members)
    for (const LinkSymbol &Symbol : *Member->Object->Symbols)
      if (!Symbol.IsUndefined && IsDirect(Symbol.IRName))
        Defined.insert(Symbol.IRName);
  for (const Part &Other : Slice.Parts)
    if (!is_contained(Members, &Other) &&
        any_of(Other.Object->Unit.Virtuals,
               [&](StringRef Name) { return Defined.contains(Name); }))
      Members.push_back(&Other);
  sort(Members);
  fillGroup(Group, Members, [&](StringRef Name, const Resolution &) {
    return binary_search(Link.Closed, MD5Hash(Name));
  });
  for (const Part *Member : Members)
    copy_if(Member->Object->Unit.Virtuals,
            std::back_inserter(Group.Symbols.StayVirtual),
            std::not_fn(IsDirect));
}

PlannedModule *LinkModules::plan(const LinkSlice &Slice, const Parts &Members,
                                 size_t OwnerCount, LinkModule Module) {
  PlannedModule New{{std::move(Module)}, {}, {}, OwnerCount};
  std::vector<const Job *> Jobs;
  std::set<std::string> Ids;
  std::string Key = wire::encode(New.Probe.Module.Options) +
                    sys::path::filename(New.Probe.Module.IndexFile).str();
  for (const Part *Member : Members) {
    const BitcodeObject &Object = *Member->Object;
    Jobs.push_back(Object.Work);
    Ids.insert(Object.Unit.Ids.begin(), Object.Unit.Ids.end());
    New.Probe.IsUnoptimised |= Object.Unit.IsUnoptimised;
    New.Digest += Object.Digest;
  }
  for (const BitcodeInput &Input : New.Probe.Module.Inputs)
    Key += sys::path::filename(Input.Path).str() + wire::encode(Input.Resolved);
  New.Probe.Ids.assign(Ids.begin(), Ids.end());
  for (const Part *Owner : ArrayRef(Members).take_front(OwnerCount))
    if (!Owner->IsGuest && IsReported(*Owner->Object->Work, Jobs))
      New.Owners.push_back(Owner->Object);
  if (Ids.empty() || New.Owners.empty())
    return nullptr;
  std::stable_partition(
      New.Owners.begin(), New.Owners.end(),
      [](const BitcodeObject *Owner) { return !Owner->Unit.Ids.empty(); });
  New.Group.Options = New.Probe.Module.Options;
  Key += New.Owners.front()->Unit.Build + wire::encode(New.Probe.Ids) +
         wire::encode(New.Digest);
  auto [Entry, IsNew] =
      All.try_emplace(utohexstr(xxh3_64bits(Key)), std::move(New));
  Entry->second.For = Entry->second.For | Slice.For;
  return IsNew ? &Entry->second : nullptr;
}

static Expected<ThinLinkResult> thinLinkInChild(const LinkSlice &Slice) {
  const Part &First = Slice.Parts.front();
  Expected<ChildResult> Ended = Child::run(
      [&](raw_ostream &Out) {
        wire::write(Out,
                    runThinLink(inputsOf(Slice), optionsFor(First, Slice)));
      },
      First.Object->Work->Request.Settings.Timeout);
  if (!Ended)
    return Ended.takeError();
  std::optional<ThinLinkResult> Result =
      wire::decode<ThinLinkResult>(Ended->Output);
  if (!Result)
    return makeError("the thin link " + Ended->describeEnd());
  if (!Result->Failure.empty())
    return makeError(Result->Failure);
  sort(Result->Closed);
  sort(Result->Devirtualised);
  return std::move(*Result);
}

Error LinkModules::addThin(const LinkSlice &Slice, const Parts &Thin) {
  Expected<ThinLinkResult> Link = thinLinkInChild(Slice);
  if (!Link)
    return Link.takeError();
  StringMap<const Part *> ByName;
  for (const Part *Next : Thin)
    ByName[sys::path::filename(Next->Object->Path)] = Next;
  for (const Part *Own : Thin) {
    std::string Written = indexFileOf(Own->Object->Path);
    auto Index = MemoryBuffer::getFile(Written);
    if (!Index)
      return createFileError(Written, Index.getError());
    LinkModule Module{{}, "", optionsFor(*Own, Slice)};
    std::vector<std::string> Names;
    StringRef Bytes = (*Index)->getBuffer();
    if (Error Failure =
            joinErrors(modulesIn(Bytes).moveInto(Names),
                       Objects.store(Bytes).moveInto(Module.IndexFile)))
      return Failure;
    Parts Members{Own};
    for (StringRef Name : Names)
      if (const Part *Source = ByName.lookup(Name); Source && Source != Own)
        Members.push_back(Source);
    for (const Part *Member : Members)
      Module.Inputs.push_back({Member->Object->Path});
    PlannedModule *New = plan(Slice, Members, 1, std::move(Module));
    if (!New)
      continue;
    for (const Part *Source : drop_begin(Members))
      copy_if(Source->Object->Unit.Virtuals,
              std::back_inserter(New->Devirtualised), [&](StringRef Name) {
                return binary_search(Link->Devirtualised, Name);
              });
    if (WantsLinkage)
      fillThinGroup(New->Group, Members, Slice, *Link);
  }
  return Error::success();
}

Error LinkModules::add(const LinkSlice &Slice) {
  Parts Thin, Regular;
  bool MergesAll = optionsFor(Slice.Parts.front(), Slice).ForcesRegularLTO;
  for (const Part &Next : Slice.Parts)
    (Next.Object->Unit.Is == LinkUnit::Kind::Thin && !MergesAll ? Thin
                                                                : Regular)
        .push_back(&Next);
  if (PlannedModule *New = Regular.empty()
                               ? nullptr
                               : plan(Slice, Regular, Regular.size(),
                                      {inputsOf(Slice), "",
                                       optionsFor(*Regular.front(), Slice)});
      New && WantsLinkage) {
    New->Group.IsWhole = true;
    fillGroup(New->Group, to_vector(make_pointer_range(Slice.Parts)),
              [](StringRef, const Resolution &Is) { return !Is.IsVisible; });
  }
  return Thin.empty() ? Error::success() : addThin(Slice, Thin);
}

} // namespace thinice
