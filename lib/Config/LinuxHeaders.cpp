#include "Config/LinuxHeaders.h"
#include "Process/ScratchFolder.h"
#include "Process/Subprocess.h"
#include "Support/Error.h"
#include "Support/Folders.h"
#include "Support/HeaderMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace thinice {

static constexpr uint64_t MaxMapKibibytes = 4096;

/// One header of each package, which states its version.
static constexpr StringLiteral Landmarks[] = {"/usr/include/features.h",
                                              "/usr/include/crypt.h",
                                              "/usr/include/linux/version.h"};

/// Prints all files of the packages that own its arguments. dpkg is slow to
/// find an owner, so it is given the names.
static constexpr StringLiteral ListPackages = R"(
dpkg-query -Wf '${binary:Package} ' libc6-dev libcrypt-dev linux-libc-dev |
  xargs dpkg-query -L
rpm -qfl "$@"
pacman -Qqo "$@" | xargs -r pacman -Qql
)";

static Expected<std::string> mapOfPackages(ArrayRef<std::string> Headers) {
  std::vector<std::string> Script{"/bin/sh", "-c", ListPackages.str(), "sh"};
  append_range(Script, Headers);
  std::string Listing = runProgram(Script, std::chrono::minutes(1)).Output;
  for (const std::string &Header : Headers)
    if (!is_contained(split(Listing, '\n'), Header))
      return makeError("dpkg-query, rpm and pacman list no package with " +
                       Header);
  std::vector<std::string> Names;
  for (StringRef Path : split(Listing, '\n')) {
    if (!Path.consume_front("/usr/include/"))
      continue;
    Names.push_back(Path.str());
    // Debian's multilib packages link to the folders of an architecture.
    if (auto [Folder, Below] = Path.split('/'); Folder.contains("-linux-"))
      Names.push_back(Below.str());
  }
  HeaderMapBuilder Map;
  Map.add("only-on-linux", Names);
  return Map.bytes();
}

/// Clang would pass over a damaged map in silence, so a checksum follows it.
static std::string withChecksum(StringRef Map) {
  return Map.str() + utohexstr(xxh3_64bits(Map), false, /*Width=*/16);
}

static Error provideMap(std::string &Path) {
  std::vector<std::string> Headers;
  std::string Versions;
  for (StringRef Header : Landmarks)
    if (sys::fs::exists(Header)) {
      Headers.push_back(Header.str());
      Versions += textOrNothing(Header, MaxMapKibibytes);
    }
  std::string Name = "linux-" + utohexstr(xxh3_64bits(Versions)) + ".hmap";
  std::string Folder = defaultCacheFolder();
  if (!Folder.empty()) {
    Path = absolutePath(Name, Folder);
    std::string Kept = textOrNothing(Path, MaxMapKibibytes);
    if (Kept == withChecksum(StringRef(Kept).substr(0, Kept.size() - 16)))
      return Error::success();
  }
  Expected<std::string> Map = mapOfPackages(Headers);
  if (!Map)
    return Map.takeError();
  // The file is renamed into place, so that no other run reads half of it.
  if (!Folder.empty() && !sys::fs::create_directories(Folder) &&
      !errorToBool(writeFile(Path, withChecksum(*Map))))
    return Error::success();
  auto Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  // Its janitor removes it once this process and its forks have ended.
  Path = Scratch->release()->file(Name);
  return writeFile(Path, *Map);
}

const LinuxHeaders &LinuxHeaders::hide() {
  static LinuxHeaders Known;
  if (Known.Problem.empty() && !sys::fs::exists(Known.Map))
    Known.Problem = toString(provideMap(Known.Map));
  return Known;
}

} // namespace thinice
