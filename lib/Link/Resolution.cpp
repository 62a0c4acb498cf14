#include "Link/Resolution.h"
#include "Link/Unused.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thinice {

/// The start-up code of the C library, which is no input here, calls these.
static bool isEntryPoint(const LinkSymbol &Symbol) {
  StringRef Name = Symbol.IRName.empty() ? Symbol.Name : Symbol.IRName;
  return !Symbol.IsUndefined &&
         is_contained({"main", "wmain", "WinMain", "wWinMain", "_start",
                       "__main_argc_argv"},
                      Name);
}

bool definesEntryPoint(const SymbolTable &Symbols) {
  return any_of(Symbols, isEntryPoint);
}

namespace {

class Resolver {
public:
  Resolver(ArrayRef<LinkInput> Inputs, const LinkRules &Rules)
      : Inputs(Inputs), Rules(Rules) {
    for (const LinkInput &Input : Inputs)
      if (Input.Mode.IsShared)
        addShared(Input);
      else if (Input.Mode.IsLazy)
        addLazy(Input);
      else
        load(Input);
    fetchMembers();
  }

  /// If the program may have unknown callers, keeps what only they could need.
  Error keepUnused() {
    if (!Rules.IsOpen && !Rules.HasUnknownObjects &&
        any_of(make_second_range(Known), [&](const Entry &Next) {
          return Next.Definition && isRoot(Next);
        }))
      return Error::success();
    std::vector<StringRef> Files, Roots, Candidates;
    for (const LinkInput &Input : make_filter_range(
             Inputs, [&](auto &Next) { return isLinkedBitcode(Next); })) {
      Files.push_back(Input.Bitcode);
      for (const LinkSymbol &Symbol : *Input.Symbols) {
        const Entry &Found = Known[Symbol.Name];
        if (Found.Definition == &Symbol && isVisible(Found))
          Roots.push_back(Symbol.IRName);
        else if (Found.Definition == &Symbol && !Symbol.IsWeak)
          Candidates.push_back(Symbol.IRName);
      }
    }
    if (Candidates.empty())
      return Error::success();
    return unusedSymbols(Files, Roots, Candidates).moveInto(Unused);
  }

  std::optional<Resolutions> resolve(const LinkInput &Input) const {
    if (!isLinkedBitcode(Input))
      return std::nullopt;
    Resolutions All;
    for (const LinkSymbol &Symbol : *Input.Symbols) {
      const Entry &Found = Known.find(Symbol.Name)->second;
      Resolution &Next = All.emplace_back();
      Next.IsRedefined = Rules.Wrapped.contains(Symbol.Name);
      if (!Found.Definition || Rules.Assigned.contains(Symbol.Name))
        continue;
      Next.Prevails = Found.Definition == &Symbol;
      Next.IsVisible = isVisible(Found);
      Next.IsExported = isExported(Found);
      Next.IsFinal = !Rules.ExportsAll || !Next.IsExported;
    }
    return All;
  }

private:
  /// What the inputs say of one name.
  struct Entry {
    const LinkSymbol *Definition = nullptr;
    const LinkInput *DefinedIn = nullptr;
    /// The first member or shared library that could supply it.
    const LinkInput *Supplier = nullptr;
    bool IsInNative = false, IsInShared = false;
    bool IsHidden = false, IsOmittable = true, IsKept = false;
  };

  bool isLinkedBitcode(const LinkInput &Input) const {
    return !Input.Bitcode.empty() && Linked.lookup(Input.Symbols) == &Input;
  }

  void load(const LinkInput &Input) {
    if (!Linked.try_emplace(Input.Symbols, &Input).second)
      return;
    for (const LinkSymbol &Symbol : *Input.Symbols) {
      Entry &Found = Known[Symbol.Name];
      Found.IsInNative |= Input.Bitcode.empty();
      Found.IsHidden |= Symbol.IsHidden;
      Found.IsKept |= Symbol.IsKept;
      if (Symbol.IsUndefined) {
        if (!Symbol.IsWeak)
          Wanted.push_back(Symbol.Name);
        continue;
      }
      Found.IsOmittable &= Symbol.IsOmittable;
      if (!Found.Definition || (Found.Definition->IsWeak && !Symbol.IsWeak)) {
        Found.Definition = &Symbol;
        Found.DefinedIn = &Input;
      }
    }
  }

  void offer(const LinkSymbol &Symbol, const LinkInput &By) {
    if (const LinkInput *&First = Known[Symbol.Name].Supplier; !First)
      First = &By;
  }

  void addLazy(const LinkInput &Member) {
    for (const LinkSymbol &Symbol : *Member.Symbols) {
      if (!Symbol.IsUndefined)
        offer(Symbol, Member);
      if (isEntryPoint(Symbol) || isNamed(Symbol))
        Wanted.push_back(Symbol.Name);
    }
  }

  void addShared(const LinkInput &Library) {
    for (const LinkSymbol &Symbol : *Library.Symbols) {
      if (Symbol.IsHidden)
        continue;
      Known[Symbol.Name].IsInShared = true;
      if (!Symbol.IsUndefined)
        offer(Symbol, Library);
      else if (!Symbol.IsWeak)
        Wanted.push_back(Symbol.Name);
    }
  }

  /// In lld it does not matter whether an archive comes before its users.
  void fetchMembers() {
    for (size_t Index = 0; Index < Wanted.size(); ++Index)
      if (Entry Found = Known.lookup(Wanted[Index]);
          !Found.Definition && Found.Supplier && !Found.Supplier->Mode.IsShared)
        load(*Found.Supplier);
    auto IsTaken = [&](const LinkSymbol &Symbol) {
      return Symbol.isStrongDefinition() && Known[Symbol.Name].Definition;
    };
    for (const LinkInput &Input : Inputs)
      if (Rules.HasUnknownObjects && !Input.Mode.IsShared &&
          none_of(*Input.Symbols, IsTaken))
        load(Input);
  }

  bool isNamed(const LinkSymbol &Symbol) const {
    StringRef Name = Symbol.IRName;
    Name.consume_front("__wrap_");
    return Rules.Named.contains(Symbol.Name) || Rules.Named.contains(Name);
  }

  bool isExported(const Entry &Found) const {
    return !Found.IsHidden && !Found.DefinedIn->Mode.IsExcluded &&
           (Found.IsInShared || (Rules.ExportsAll && !Found.IsOmittable) ||
            Rules.Script.lists(Found.Definition->Name)) &&
           !Rules.Script.hides(Found.Definition->Name);
  }

  /// Whether the program can be entered there.
  bool isRoot(const Entry &Found) const {
    return isEntryPoint(*Found.Definition) || Found.IsKept ||
           isNamed(*Found.Definition) || isExported(Found);
  }

  bool isVisible(const Entry &Found) const {
    const LinkSymbol &Symbol = *Found.Definition;
    return Rules.KeepsAll || Found.IsInNative || isRoot(Found) ||
           Unused.contains(Symbol.IRName) ||
           (Rules.HasUnknownObjects && !Symbol.IsFunction && !Symbol.IsWeak);
  }

  ArrayRef<LinkInput> Inputs;
  const LinkRules &Rules;
  DenseMap<StringRef, Entry> Known;
  /// A command may name an archive twice.
  DenseMap<const SymbolTable *, const LinkInput *> Linked;
  std::vector<StringRef> Wanted;
  DenseSet<StringRef> Unused;
};

} // namespace

Expected<std::vector<std::optional<Resolutions>>>
resolveSymbols(ArrayRef<LinkInput> Inputs, const LinkRules &Rules) {
  Resolver Symbols(Inputs, Rules);
  if (Error Failure = Symbols.keepUnused())
    return Failure;
  std::vector<std::optional<Resolutions>> All;
  for (const LinkInput &Input : Inputs)
    All.push_back(Symbols.resolve(Input));
  return All;
}

} // namespace thinice
