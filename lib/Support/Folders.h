// Looking into folders, and the folders in which thinice keeps things.

#ifndef THINICE_SUPPORT_FOLDERS_H
#define THINICE_SUPPORT_FOLDERS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace thinice {

/// The paths of what is in \p Folder, in order. Empty if it cannot be read.
std::vector<std::string> entriesOf(llvm::StringRef Folder);

/// Those of them that are named like "14" or "10.0.22621.0", oldest first.
std::vector<std::string> numberedFolders(llvm::StringRef Folder);

/// \p Name in $XDG_DATA_HOME/thinice. Empty if the user has no home.
std::string dataPath(llvm::StringRef Name);

/// A folder in THINICE_CACHE_DIR, or else in the user's cache folder. Empty if
/// the cache is turned off.
std::string defaultCacheFolder();

} // namespace thinice

#endif
