#include "Project/LinkSlices.h"
#include "Link/LinkFlags.h"
#include "Link/Possibilities.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace thinice {

namespace {

/// One object of a link.
struct Member {
  const LinkedProgram::Input *Given;
  /// Empty if it is on disk.
  ArrayRef<BitcodeObject> Views;
  /// Those of the host's view.
  const SymbolTable *Symbols;
};

} // namespace

static bool isOfBitcode(const SymbolTable &Symbols) {
  return any_of(Symbols,
                [](const LinkSymbol &Next) { return !Next.IRName.empty(); });
}

/// The host's view stands in for releases that have none.
static std::vector<std::pair<Releases, const BitcodeObject *>>
viewsByRelease(ArrayRef<BitcodeObject> Views) {
  std::vector<std::pair<Releases, const BitcodeObject *>> All{
      {Releases::all(), &Views.front()}};
  for (const BitcodeObject &View : Views.drop_front())
    if (View.Path != Views.front().Path) {
      All.front().first = All.front().first - View.Unit.SeenBy;
      All.emplace_back(View.Unit.SeenBy, &View);
    }
  return All;
}

/// The groups of releases that have the same view of each of \p Members.
static std::vector<Releases> groupReleases(ArrayRef<Member> Members) {
  std::vector<Releases> Groups{Releases::all()};
  Releases Shipped;
  for (const Member &Next : Members) {
    if (Next.Views.empty() || Next.Given->Mode.IsShared)
      continue;
    Shipped = Shipped | Next.Given->Work->Request.Settings.Shipped;
    std::vector<Releases> Finer;
    for (const auto &View : viewsByRelease(Next.Views))
      for (const Releases &Group : Groups)
        if (Group.overlaps(View.first))
          Finer.push_back(Group & View.first);
    Groups = std::move(Finer);
  }
  // A finding also says which later releases have the defect.
  erase_if(Groups, [&](const Releases &Group) {
    return Group.newest() < Shipped.oldest();
  });
  return Groups;
}

static const BitcodeObject *viewFor(const Releases &Group, const Member &Of) {
  if (Of.Views.empty() || Of.Given->Mode.IsShared)
    return nullptr;
  return find_if(viewsByRelease(Of.Views),
                 [&](const auto &View) { return View.first.overlaps(Group); })
      ->second;
}

static void linkEachView(ArrayRef<Member> Members, const LinkRules &Rules,
                         LinkSlice Slice, SliceUser Use) {
  for (const Releases &Group : groupReleases(Members)) {
    std::vector<const BitcodeObject *> Views;
    std::vector<LinkInput> Inputs;
    for (const Member &Next : Members) {
      const BitcodeObject *View = Views.emplace_back(viewFor(Group, Next));
      Inputs.push_back({View ? View->Symbols : Next.Symbols,
                        View && !View->isNative() ? StringRef(View->Path) : "",
                        Next.Given->Mode});
    }
    Slice.For = Group;
    Slice.Parts.clear();
    auto All = resolveSymbols(Inputs, Rules);
    if (!All)
      return Use(All.takeError());
    for (auto [Next, View, Resolved] : zip(Members, Views, *All))
      if (Resolved)
        Slice.Parts.push_back(
            {View, std::move(*Resolved), Next.Given->IsGuest});
    if (any_of(Slice.Parts, [](const LinkSlice::Part &Next) {
          return !Next.Object->Unit.Ids.empty();
        }))
      Use(Slice);
  }
}

static void linkEachPossibility(ArrayRef<Member> Members, LinkRules &Rules,
                                bool ExportsByDefault, SliceUser Use) {
  std::vector<LooseObject> Loose;
  for (const Member &Next : Members) {
    const Job &Work = *Next.Given->Work;
    Loose.push_back({Next.Symbols, xxh3_64bits(Work.Source), hashOfFlags(Work),
                     Next.Given->IsGuest});
  }
  for (const BitVector &Chosen : possiblePrograms(Loose)) {
    std::vector<Member> Some;
    for (unsigned Index : Chosen.set_bits())
      Some.push_back(Members[Index]);
    Rules.IsOpen = none_of(Some, [](const Member &Next) {
      return definesEntryPoint(*Next.Symbols);
    });
    Rules.ExportsAll = Rules.IsOpen && ExportsByDefault;
    linkEachView(Some, Rules, {{}, {}, {}, Rules.IsOpen}, Use);
  }
}

static void sliceFor(const LinkUnit &Model, const LinkedProgram &Linked,
                     LinkObjects &Objects, std::set<std::string> &Notices,
                     SliceUser Use) {
  bool IsKnown = !Linked.Line.empty();
  LinkRules Rules;
  std::vector<Member> Members;
  for (const LinkedProgram::Input &Input : Linked.Inputs) {
    if (ArrayRef<BitcodeObject> Views =
            Input.Work ? Objects.of(*Input.Work, Model.Build)
                       : ArrayRef<BitcodeObject>();
        !Views.empty()) {
      if (Views.front().Unit.Machine == Model.Machine)
        Members.push_back({&Input, Views, Views.front().Symbols});
    } else if (const std::vector<SymbolTable> *Tables =
                   IsKnown ? Objects.onDisk(Input.Path) : nullptr) {
      for (const SymbolTable &Symbols : *Tables)
        Members.push_back({&Input, {}, &Symbols});
      if (!Input.Mode.IsShared && any_of(*Tables, isOfBitcode))
        Notices.insert(
            "the link was checked without the code of " + Input.Path +
            ", whose bitcode is not made from a source of the database");
    } else if (!std::exchange(Rules.HasUnknownObjects, true) && IsKnown) {
      Notices.insert("the link was checked without the symbols of " +
                     Input.Path + ", which is not built or cannot be read");
    }
  }
  if (!IsKnown)
    return linkEachPossibility(Members, Rules, Model.ExportsByDefault, Use);

  LinkOptions Options = withLinkFlags({}, Linked.Line);
  Rules.ExportsAll = Options.ExportsSymbols && Model.ExportsByDefault;
  Rules.KeepsAll = isRelocatable(Linked.Line);
  for (StringRef Name : linkerValues(Linked.Line, "wrap"))
    Rules.Wrapped.insert(Name);
  for (StringRef Assignment : linkerValues(Linked.Line, "defsym"))
    Rules.Assigned.insert(Assignment.split('=').first);
  Rules.IsOpen = addNamedSymbols(Linked.Line, Linked.Directory, Rules.Named);
  if (Error Failure = VersionScript::of(Linked.Line, Linked.Directory)
                          .moveInto(Rules.Script))
    Notices.insert("the link was checked without the list of symbols " +
                   toString(std::move(Failure)));
  linkEachView(Members, Rules, {{}, {}, {Options}, Options.ExportsSymbols},
               Use);
}

void forEachSlice(const LinkedProgram &Linked, const std::string &Build,
                  LinkObjects &Objects, std::set<std::string> &Notices,
                  SliceUser Use) {
  std::set<StringRef> Machines;
  for (const LinkedProgram::Input &Input : Linked.Inputs)
    if (Input.Work && !Input.Mode.IsShared)
      for (const BitcodeObject &View : Objects.of(*Input.Work, Build))
        if (!View.isNative() && Machines.insert(View.Unit.Machine).second)
          sliceFor(View.Unit, Linked, Objects, Notices, Use);
}

} // namespace thinice
