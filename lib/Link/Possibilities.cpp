#include "Link/Possibilities.h"
#include "Link/Resolution.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace thinice {

namespace {

class Combiner {
public:
  explicit Combiner(ArrayRef<LooseObject> Objects)
      : Objects(Objects), Count(Objects.size()), Mains(Count),
        Clashes(Count, BitVector(Count)), Suppliers(Count) {
    DenseMap<StringRef, SmallVector<unsigned, 1>> Definers;
    for (unsigned Object = 0; Object < Count; ++Object) {
      Mains[Object] = definesEntryPoint(*Objects[Object].Symbols);
      for (const LinkSymbol &Symbol : *Objects[Object].Symbols)
        if (Symbol.isStrongDefinition()) {
          for (unsigned Rival : Definers[Symbol.Name])
            keepApart(Object, Rival);
          Definers[Symbol.Name].push_back(Object);
        }
    }
    for (unsigned User = 0; User < Count; ++User)
      for (const LinkSymbol &Symbol : *Objects[User].Symbols)
        if (Symbol.IsUndefined)
          addSuppliers(User, Definers.lookup(Symbol.Name));
  }

  /// Greedily covers the pairs of a user and a supplier.
  std::vector<BitVector> combine() const {
    std::vector<Pair> Pending;
    for (unsigned User = 0; User < Count; ++User) {
      if (Objects[User].IsGuest)
        continue;
      for (unsigned Supplier : Suppliers[User])
        if (!Clashes[User][Supplier])
          Pending.emplace_back(User, Supplier);
      Pending.emplace_back(User, User);
    }
    std::stable_partition(Pending.begin(), Pending.end(),
                          [&](Pair Next) { return Mains[Next.first]; });
    std::vector<BitVector> Programs;
    while (!Pending.empty()) {
      const BitVector &Program = Programs.emplace_back(programFor(Pending));
      BitVector InUse = usedIn(Program);
      Pending.erase(Pending.begin());
      erase_if(Pending, [&](Pair Next) {
        return InUse[Next.first] && Program[Next.second];
      });
    }
    return Programs;
  }

private:
  using Pair = std::pair<unsigned, unsigned>;

  void keepApart(unsigned A, unsigned B) {
    Clashes[A][B] = Clashes[B][A] = true;
  }

  void addSuppliers(unsigned User, ArrayRef<unsigned> Definers) {
    uint64_t Flags = Objects[User].Flags;
    for (unsigned Definer : Definers)
      if (Objects[Definer].Flags != Flags &&
          any_of(Definers, [&](unsigned Twin) {
            return Objects[Twin].Source == Objects[Definer].Source &&
                   Objects[Twin].Flags == Flags;
          }))
        keepApart(User, Definer);
      else
        Suppliers[User].insert(Definer);
  }

  /// It has the first of \p Pending. What no executable has used by then is
  /// taken for a library, and gets no `main` that it does not call for.
  BitVector programFor(ArrayRef<Pair> Pending) const {
    BitVector Chosen(Count), Barred(Count);
    auto Choose = [&](unsigned A, unsigned B) {
      if (Barred[A] || Barred[B])
        return;
      for (unsigned Object : {A, B})
        if (!Chosen[Object]) {
          Chosen.set(Object);
          Barred |= Clashes[Object];
        }
    };
    Choose(Pending.front().first, Pending.front().second);
    Barred |= Mains;
    Barred.reset(Chosen);
    for (auto [User, Supplier] : Pending)
      Choose(User, Supplier);
    for (unsigned Object = 0; Object < Count; ++Object)
      Choose(Object, Object);
    return Chosen;
  }

  BitVector usedIn(const BitVector &Program) const {
    BitVector Used = Program;
    Used &= Mains;
    if (Used.none())
      return Program;
    for (auto Pending = to_vector(Used.set_bits()); !Pending.empty();)
      for (unsigned Supplier : Suppliers[Pending.pop_back_val()])
        if (Program[Supplier] && !Used[Supplier]) {
          Used.set(Supplier);
          Pending.push_back(Supplier);
        }
    return Used;
  }

  ArrayRef<LooseObject> Objects;
  unsigned Count;
  BitVector Mains;
  std::vector<BitVector> Clashes;
  std::vector<SetVector<unsigned>> Suppliers;
};

} // namespace

std::vector<BitVector> possiblePrograms(ArrayRef<LooseObject> Objects) {
  return Combiner(Objects).combine();
}

} // namespace thinice
