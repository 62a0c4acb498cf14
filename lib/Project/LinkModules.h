// The modules that a run's links optimise, each once: for ThinLTO a file with
// its imports, and for full LTO the whole program.

#ifndef THINICE_PROJECT_LINKMODULES_H
#define THINICE_PROJECT_LINKMODULES_H

#include "Probe/LinkProbe.h"
#include "Project/LinkSlices.h"

namespace thinice {

struct PlannedModule {
  LinkProbeRequest Probe;
  /// The files whose functions it generates code for, and that are to be
  /// reported on. The first lends its options.
  std::vector<const BitcodeObject *> Owners;
  /// The releases whose links have this module.
  Releases For = {};
  /// How many files it generates code for.
  size_t Size = 1;
  /// Of the files that its code was made from.
  uint64_t Digest = 0;
  /// See LinkOutcome.
  Words Devirtualised = {};
  LinkGroup Group = {};
};

class LinkModules {
public:
  /// Says whether the first job is to be reported on, when its module has code
  /// from the others.
  using Filter = std::function<bool(const Job &, llvm::ArrayRef<const Job *>)>;

  /// Only real linkers need the symbols of the groups.
  LinkModules(LinkObjects &Objects, Filter IsReported, bool WantsLinkage)
      : Objects(Objects), IsReported(std::move(IsReported)),
        WantsLinkage(WantsLinkage) {}

  llvm::Error add(const LinkSlice &Slice);

  /// By a key that stands for all that the module depends on.
  std::map<std::string, PlannedModule> All;

private:
  using Parts = std::vector<const LinkSlice::Part *>;

  llvm::Error addThin(const LinkSlice &Slice, const Parts &Thin);
  /// Null if it is known already, or of no interest. \p Members are those that
  /// have code in it, and the first \p OwnerCount have theirs generated there.
  PlannedModule *plan(const LinkSlice &Slice, const Parts &Members,
                      size_t OwnerCount, LinkModule Module);

  LinkObjects &Objects;
  Filter IsReported;
  bool WantsLinkage;
};

/// The build in which \p Object was made.
Build buildOf(const BitcodeObject &Object);

} // namespace thinice

#endif
