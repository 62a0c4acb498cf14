// "Did you mean", for messages about a name that is not known.

#ifndef THINICE_SUPPORT_SPELLING_H
#define THINICE_SUPPORT_SPELLING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include <algorithm>
#include <string>

namespace thinice {

/// Suggests the nearest of \p Known, or lists them if none is near.
inline std::string suggest(llvm::StringRef Typed,
                           llvm::ArrayRef<llvm::StringRef> Known) {
  unsigned Limit = std::max<unsigned>(2, Typed.size() / 3);
  auto Distance = [&](llvm::StringRef Name) {
    return Typed.edit_distance_insensitive(Name, true, Limit);
  };
  const llvm::StringRef *Nearest =
      std::min_element(Known.begin(), Known.end(), [&](auto A, auto B) {
        return Distance(A) < Distance(B);
      });
  if (Nearest != Known.end() && Distance(*Nearest) <= Limit)
    return "did you mean '" + Nearest->str() + "'?";
  return "use one of: " + llvm::join(Known, ", ");
}

} // namespace thinice

#endif
