#include "Frontend/Retarget.h"
#include "Command/CompilerName.h"
#include "Command/Emscripten.h"
#include "Command/Flags.h"
#include "Config/LinuxHeaders.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace thinice {

using namespace options;

/// Where Asio and its kin are installed. A build for Windows searches them
/// last.
static constexpr StringRef LocalLibraries = "/usr/local/include",
                           SystemLibraries = "/usr/include";

static Triple tripleOf(ArrayRef<Flag> Flags, Syntax Style) {
  if (const Flag *Named = lastFlag(Flags, OPT_target, OPT_triple))
    return Triple(Triple::normalize(Named->value()));
  Triple Default(sys::getDefaultTargetTriple());
  if (Style == Syntax::MSVC)
    Default.setOSAndEnvironmentName("windows-msvc");
  return Default;
}

Triple tripleOf(const Command &Compile) {
  return tripleOf(flagsOf(Compile.CommandLine), syntaxOf(Compile.CommandLine));
}

static bool isCPlusPlus(const Command &Compile, ArrayRef<Flag> Flags) {
  if (const Flag *Language = lastFlag(Flags, OPT_x))
    return Language->value().contains("c++");
  return !is_contained({".c", ".i", ".m"},
                       sys::path::extension(Compile.Filename));
}

/// \p Compile ends with the --target of the build.
static void leaveOwnTarget(Command &Compile, const Triple &To) {
  Words &Arguments = Compile.CommandLine;
  Syntax Style = syntaxOf(Arguments);
  std::vector<Flag> Flags = flagsOf(Arguments);
  Triple From = tripleOf(
      ArrayRef(Flags.data(), lastFlag(Flags, OPT_target, OPT_triple)), Style);
  bool SameFamily = From.get64BitArchVariant().getArch() ==
                    To.get64BitArchVariant().getArch();
  eraseFlags(Arguments, [&](const Flag &F) {
    if (F.is(OPT_isystem, OPT_I))
      return is_contained({LocalLibraries, SystemLibraries},
                          F.value().rtrim('/'));
    if (F.is(OPT_m_Group, OPT_fcf_protection_EQ, OPT__SLASH_arch) &&
        !SameFamily)
      return true;
    return F.is(OPT_m16, OPT_m32, OPT_mx32, OPT_m64, OPT_arch, OPT_mcmodel_EQ,
                OPT_mmacos_version_min_EQ, OPT_mios_version_min_EQ,
                OPT__sysroot_EQ, OPT_isysroot, OPT_gcc_toolchain, OPT_stdlib_EQ,
                OPT_fPIC, OPT_fpic, OPT_fPIE, OPT_fpie, OPT_pthread,
                OPT_fwasm_exceptions);
  });
  // A build system leaves the standard out if its compiler's default will do,
  // and for Windows clang would go back to C++14.
  if (!From.isWindowsMSVCEnvironment() && isCPlusPlus(Compile, Flags) &&
      Style == Syntax::GCC && !lastFlag(Flags, OPT_std_EQ, OPT_ansi))
    extendCommand(Compile, {}, {"-std=gnu++17"});
}

static bool hasOwnHeaders(const Command &Compile, ArrayRef<Flag> Flags) {
  auto Exists = [&](const Twine &Path) {
    return sys::fs::exists(absolutePath(Path.str(), Compile.Directory));
  };
  auto SuppliesThem = [&](const Flag &F) {
    if (F.is(OPT__SLASH_winsysroot, OPT__SLASH_vctoolsdir))
      return Exists(F.value());
    if (F.is(OPT_I, OPT_isystem, OPT_idirafter, OPT__SLASH_imsvc))
      return Exists(F.value() + "/vcruntime.h") ||
             Exists(F.value() + "/corecrt.h");
    return F.is(OPT_nostdinc, OPT_nostdlibinc);
  };
  return any_of(Flags, SuppliesThem) ||
         sys::Process::GetEnv("VCToolsInstallDir");
}

static std::string libraryFlag(StringRef Folder) {
  return ("-cxx-isystem" + Folder).str();
}

/// The front end's own flags serve both drivers of every release.
static void addHeaders(Command &Compile, const WindowsHeaders &Headers) {
  Words Added;
  auto Pass = [&](const Twine &Word) {
    Added.insert(Added.end(), {"-Xclang", Word.str()});
  };
  Pass("-nostdsysteminc");
  if (!Headers.Library.empty())
    Pass(libraryFlag(Headers.Library));
  for (const std::string &Folder : Headers.Folders)
    Pass("-idirafter" + Folder);
  Pass("-idirafter" + LocalLibraries);
  // A map that is missing is named too, so that no result outlasts its absence.
  const LinuxHeaders &Linux = LinuxHeaders::hide();
  if (!Linux.Map.empty())
    Pass("-idirafter" + Linux.Map);
  if (Linux.Problem.empty())
    Pass("-idirafter" + SystemLibraries);
  for (const std::string &Macro : Headers.Macros)
    Added.push_back("-D" + Macro);
  extendCommand(Compile, {}, Added);
}

void retarget(Command &Compile, const Build &TheBuild) {
  Syntax Style = syntaxOf(Compile.CommandLine);
  if (Style == Syntax::FrontEnd)
    return;
  if (!TheBuild.Target.empty())
    leaveOwnTarget(Compile, Triple(TheBuild.Target));
  std::vector<Flag> Flags = flagsOf(Compile.CommandLine);
  Triple Target = tripleOf(Flags, Style);
  if (Target.isOSEmscripten() && isEmscripten(Compile.CommandLine.front()))
    addEmscriptenDefaults(Compile);
  if (!Target.isWindowsMSVCEnvironment())
    return;
  // Microsoft's library insists on the clang of its own year.
  extendCommand(Compile, {}, {"-D_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH"});
  if (!hasOwnHeaders(Compile, Flags))
    if (std::optional<WindowsHeaders> Headers = WindowsHeaders::find())
      addHeaders(Compile, *Headers);
}

bool usesHeaders(const Command &Compile, const WindowsHeaders &Headers) {
  return is_contained(Compile.CommandLine,
                      "-idirafter" + Headers.Folders.front());
}

std::optional<std::string> noticeOfLibraries(const Command &Compile) {
  auto Searches = [&](StringRef Folder) {
    return is_contained(Compile.CommandLine, "-idirafter" + Folder.str());
  };
  if (!Searches(LocalLibraries) || Searches(SystemLibraries) ||
      !tripleOf(Compile).isWindowsMSVCEnvironment() ||
      LinuxHeaders::hide().Problem.empty())
    return std::nullopt;
  return "a build for Windows does not search " + SystemLibraries.str() +
         ", since its libraries cannot be told from Linux's own headers: " +
         LinuxHeaders::hide().Problem;
}

void chooseLibraryFor(unsigned Release, Command &Compile) {
  std::optional<WindowsHeaders> Headers = WindowsHeaders::find();
  if (Headers && !Headers->Library.empty())
    std::replace(Compile.CommandLine.begin(), Compile.CommandLine.end(),
                 libraryFlag(Headers->Library),
                 libraryFlag(Headers->libraryFor(Release)));
}

} // namespace thinice
