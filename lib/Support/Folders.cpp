#include "Support/Folders.h"
#include "Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace thinice {

std::vector<std::string> entriesOf(StringRef Folder) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (sys::fs::directory_iterator Next(Folder, Failure), End;
       Next != End && !Failure; Next.increment(Failure))
    Paths.push_back(Next->path());
  sort(Paths,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  return Paths;
}

std::vector<std::string> numberedFolders(StringRef Folder) {
  std::vector<std::string> Paths = entriesOf(Folder);
  erase_if(Paths, [](StringRef Path) {
    return !isDigit(sys::path::filename(Path).front()) ||
           !sys::fs::is_directory(Path);
  });
  return Paths;
}

std::string dataPath(StringRef Name) {
  // The XDG specification has a relative path ignored.
  SmallString<128> Path(sys::Process::GetEnv("XDG_DATA_HOME").value_or(""));
  if (!sys::path::is_absolute(Path)) {
    if (!sys::path::home_directory(Path))
      return "";
    sys::path::append(Path, ".local", "share");
  }
  sys::path::append(Path, "thinice");
  return absolutePath(Name, Path);
}

std::string defaultCacheFolder() {
  // pruneCache would take a ThinLTO cache in the same folder for its own.
  if (auto Chosen = sys::Process::GetEnv("THINICE_CACHE_DIR"))
    return Chosen->empty() ? "" : absolutePath("thinice-results", *Chosen);
  SmallString<128> Home;
  return sys::path::cache_directory(Home) ? absolutePath("thinice", Home) : "";
}

} // namespace thinice
