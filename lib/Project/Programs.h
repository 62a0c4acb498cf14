// Which of a run's files are linked together, and with which flags.

#ifndef THINICE_PROJECT_PROGRAMS_H
#define THINICE_PROJECT_PROGRAMS_H

#include "Link/Resolution.h"
#include "Project/Job.h"
#include <set>

namespace thinice {

/// An executable or a shared library.
struct LinkedProgram {
  struct Input {
    /// Null if no job makes it.
    const Job *Work;
    /// Empty unless the build system gave it.
    std::string Path = {};
    InputMode Mode = {};
    /// It belongs to another program, and may or may not be in this one too.
    bool IsGuest = false;
  };

  /// In the link's order.
  std::vector<Input> Inputs = {};
  /// These three are empty unless the build system gave them. Without them,
  /// the inputs may be those of several programs. See LinkCommand.
  std::string Output = {};
  std::string Directory = {};
  Words Line = {};
};

/// The links of CMake, Ninja or Meson; then the configuration's `programs`, for
/// the files that are in none of those; then one for all that are left. A build
/// whose links cannot be read adds to \p Notices.
std::vector<LinkedProgram> findPrograms(llvm::ArrayRef<const Job *> Jobs,
                                        std::set<std::string> &Notices);

} // namespace thinice

#endif
