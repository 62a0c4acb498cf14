// Turns a program into the links that stand for it: one for each machine, for
// each set of files that it could consist of, and for each group of releases
// that see the same code in all of them.

#ifndef THINICE_PROJECT_LINKSLICES_H
#define THINICE_PROJECT_LINKSLICES_H

#include "Project/LinkObjects.h"
#include "Project/Programs.h"
#include <set>

namespace thinice {

/// The bitcode of one link, with its symbols resolved.
struct LinkSlice {
  struct Part {
    const BitcodeObject *Object;
    Resolutions Resolved;
    /// See LinkedProgram.
    bool IsGuest;
  };

  std::vector<Part> Parts;
  Releases For;
  /// What the link command says. Empty if there is none.
  std::vector<LinkOptions> Known;
  bool ExportsSymbols;
};

using SliceUser = llvm::function_ref<void(llvm::Expected<const LinkSlice &>)>;

/// Calls \p Use on each link of \p Linked in \p Build that holds a construct.
/// What cannot be known of it adds to \p Notices.
void forEachSlice(const LinkedProgram &Linked, const std::string &Build,
                  LinkObjects &Objects, std::set<std::string> &Notices,
                  SliceUser Use);

} // namespace thinice

#endif
