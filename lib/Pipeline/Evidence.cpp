#include "Pipeline/Evidence.h"
#include "Catalogue/Entry.h"
#include "Support/Wire.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thinice {

Origins::Origins(ArrayRef<EmittedFunction> Emitted) {
  for (const EmittedFunction &Function : Emitted)
    BySymbol[Function.Symbol] = Function;
}

StringRef Origins::of(StringRef Symbol) const {
  for (StringRef Name = Symbol;; Name = Name.rsplit('.').first) {
    if (auto Known = BySymbol.find(Name); Known != BySymbol.end())
      return Known->second.Parent.empty() ? Known->first()
                                          : StringRef(Known->second.Parent);
    if (!Name.contains('.'))
      return Symbol;
  }
}

std::string HostFailure::describe() const {
  static constexpr StringLiteral Verbs[] = {
      "crashes in ", "makes invalid IR in ", "gives an error in "};
  return Verbs[size_t(How)].str() +
         (Pass == InFrontEnd ? "code generation" : "pass '" + Pass + "'");
}

void Evidence::absorb(StringRef Bytes) {
  for (Evidence Piece; wire::read(Bytes, Piece); Piece = {}) {
    // Each attempt lists these again.
    if (!Piece.Emitted.empty())
      Emitted = std::move(Piece.Emitted);
    // Later attempts have left functions out.
    if (Unit.Bitcode.empty())
      Unit = std::move(Piece.Unit);
    for (const Stage &Next : Piece.Reached)
      if (!is_contained(Reached, Next))
        Reached.push_back(Next);
    append_range(Matches, Piece.Matches);
    append_range(Failures, Piece.Failures);
    append_range(Omissions, Piece.Omissions);
    append_range(StaleInProfile, Piece.StaleInProfile);
    if (ProfileProblem.empty())
      ProfileProblem = Piece.ProfileProblem;
    if (Obstacle.empty())
      Obstacle = Piece.Obstacle;
    DoneBefore = std::max(DoneBefore, Piece.DoneBefore);
  }
}

} // namespace thinice
