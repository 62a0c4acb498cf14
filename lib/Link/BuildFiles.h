// The links of a build, as Ninja and CMake's makefiles have them. Meson's
// builds are Ninja's.

#ifndef THINICE_LINK_BUILDFILES_H
#define THINICE_LINK_BUILDFILES_H

#include "Command/Command.h"
#include "Link/Resolution.h"

namespace thinice {

/// What makes one executable or shared library. Paths are real ones.
struct LinkCommand {
  struct Object {
    std::string Path;
    InputMode Mode;
    /// The command's Line names it, or the shared library that it is part of.
    bool IsOfLibrary = false;
  };

  std::string Output;
  std::string Directory;
  /// The driver or linker and its arguments, without the output, the objects
  /// and the archives that the build makes.
  Words Line = {};
  /// In the command's order. An archive or a shared library that the build
  /// makes is replaced by its objects.
  std::vector<Object> Inputs = {};
};

/// The top folder of the build that runs commands in \p Directory. Empty if it
/// is neither Ninja's nor CMake's.
std::string buildFolderOf(llvm::StringRef Directory);

/// Nothing is built, and the build need not have run.
llvm::Expected<std::vector<LinkCommand>>
readLinkCommands(const std::string &BuildFolder);

} // namespace thinice

#endif
