// thinice get windows-headers

#include "Config/WindowsHeaders.h"
#include "Get/Get.h"
#include "Process/Subprocess.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "Support/HeaderMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>

using namespace llvm;

namespace thinice {

static constexpr StringLiteral Layouts =
    "VC and 'Windows Kits', as for /winsysroot; crt and sdk, as xwin unpacks "
    "them; or 'Program Files'";

/// The releases of libc++ that apt has, and that the shims suit.
static std::vector<std::string> libraryReleases() {
  constexpr unsigned FirstSuited = 13;
  std::vector<std::string> Found;
  for (StringRef Name : debianPackages("libc++-"))
    if (unsigned Major = 0; Name.consume_front("libc++-") &&
                            Name.consume_back("-dev") &&
                            to_integer(Name, Major, 10) &&
                            Major >= FirstSuited && Major <= LLVM_VERSION_MAJOR)
      Found.push_back(Name.str());
  return Found;
}

static Error fetchWineHeaders(const std::string &Folder) {
  using namespace windows_folder;
  std::vector<std::string> Majors = libraryReleases();
  if (Majors.empty())
    return makeError(
        "apt knows no libc++ to fetch. Run 'apt-get update'; or, without apt, "
        "unpack Microsoft's headers with xwin and name the folder with --from");
  std::string Root = absolutePath("packages", Folder);
  std::vector<std::string> Packages{"libwine-dev"};
  for (const std::string &Major : Majors)
    Packages.push_back("libc++-" + Major + "-dev");
  if (Error Failure = unpackDebianPackages(Packages, Root))
    return Failure;

  auto Keep = [&](const Twine &From, const Twine &To) -> Error {
    if (std::error_code Failure =
            sys::fs::rename(Root + "/" + From, Folder + "/" + To))
      return makeError("cannot take " + From +
                       " from the packages: " + Failure.message());
    return Error::success();
  };
  // Debian has one level more than Wine's own packages.
  std::string Wine = sys::fs::exists(Root + "/usr/include/wine/wine/windows")
                         ? "usr/include/wine/wine"
                         : "usr/include/wine";
  if (Error Failure = Keep(Wine + "/msvcrt", WineRuntime))
    return Failure;
  if (Error Failure = Keep(Wine + "/windows", WineSDK))
    return Failure;
  if (std::error_code Failure =
          sys::fs::create_directory(absolutePath(Libraries, Folder)))
    return createFileError(Folder, Failure);
  for (const std::string &Major : Majors)
    if (Error Failure = Keep("usr/lib/llvm-" + Major + "/include/c++/v1",
                             Libraries + "/" + Major))
      return Failure;
  return errorCodeToError(sys::fs::remove_directories(Root));
}

/// Leads to the headers below \p Folders. The first folder that has a name
/// wins.
static Error writeHeaderMap(StringRef Path, ArrayRef<std::string> Folders) {
  HeaderMapBuilder Map;
  for (const std::string &Folder : Folders) {
    std::vector<std::string> Names;
    std::error_code Failure;
    for (sys::fs::recursive_directory_iterator
             Next(Folder, Failure, /*follow_symlinks=*/false),
         End;
         Next != End && !Failure; Next.increment(Failure))
      Names.push_back(relativeTo(Folder, Next->path()).str());
    Map.add(Folder, Names);
  }
  return writeFile(Path, Map.bytes());
}

static Error fillWithHeaders(const std::string &Folder,
                             const std::optional<std::string> &Microsoft) {
  std::string Shims = installedFile("share/thinice/windows");
  std::error_code Problem;
  std::filesystem::copy(Shims, Folder, std::filesystem::copy_options::recursive,
                        Problem);
  if (!Problem && Microsoft)
    Problem = sys::fs::create_link(
        *Microsoft, absolutePath(windows_folder::Microsoft, Folder));
  if (Problem)
    return makeError("cannot copy " + Shims + " to " + Folder + ": " +
                     Problem.message());
  if (!Microsoft)
    if (Error Failure = fetchWineHeaders(Folder))
      return Failure;
  std::optional<WindowsHeaders> Headers = WindowsHeaders::in(Folder);
  if (!Headers)
    return makeError("no headers arrived in " + Folder);
  return writeHeaderMap(absolutePath(windows_folder::HeaderMap, Folder),
                        Headers->Folders);
}

Expected<std::string> getWindowsHeaders(const std::string &Folder,
                                        StringRef From) {
  std::optional<std::string> Microsoft =
      From.empty() ? WindowsHeaders::findMicrosoft() : realPath(From);
  if (Microsoft && !WindowsHeaders::microsoftAt(*Microsoft))
    return makeError("Microsoft's headers are not in " + *Microsoft +
                     "; it should hold " + Layouts);
  if (Microsoft &&
      StringRef(*Microsoft + "/").starts_with(realPath(Folder) + "/"))
    return makeError(*Microsoft + " would be lost when " + Folder +
                     " is made anew; move it to another place");
  if (Error Failure =
          replaceFolder(Folder, {windows_folder::HeaderMap.str()},
                        [&] { return fillWithHeaders(Folder, Microsoft); }))
    return Failure;
  return "the Windows headers are " +
         WindowsHeaders::in(Folder).value_or(WindowsHeaders()).Description +
         "; now run 'thinice check --target windows-x64'";
}

} // namespace thinice
