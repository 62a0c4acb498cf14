#include "Config/FlagPolicy.h"
#include "Support/Error.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace thinice {
namespace {

enum class ValueKind : uint8_t { Text, Path, Header };

/// A flag whose value follows directly or as the next item.
struct ValueFlag {
  StringLiteral Name;
  ValueKind Kind;
  /// The spelling that takes the value joined, if this one does not.
  StringLiteral Joined = "";
};

} // namespace

// Where one name starts another, the longer comes first.
static constexpr ValueFlag ValueFlags[] = {
    {"-D", ValueKind::Text},
    {"/D", ValueKind::Text},
    {"-U", ValueKind::Text},
    {"/U", ValueKind::Text},
    {"--target=", ValueKind::Text},
    {"-target", ValueKind::Text, "--target="},
    {"-I", ValueKind::Path},
    {"/I", ValueKind::Path},
    {"-isystem", ValueKind::Path},
    {"-iquote", ValueKind::Path},
    {"-idirafter", ValueKind::Path},
    {"-isysroot", ValueKind::Path},
    {"-imsvc", ValueKind::Path},
    {"/imsvc", ValueKind::Path},
    {"/external:I", ValueKind::Path},
    {"--sysroot=", ValueKind::Path},
    {"--sysroot", ValueKind::Path, "--sysroot="},
    {"/winsysroot", ValueKind::Path},
    {"-winsysroot", ValueKind::Path, "/winsysroot"},
    {"-Xmicrosoft-windows-sys-root", ValueKind::Path, "/winsysroot"},
    {"/vctoolsdir", ValueKind::Path},
    {"/winsdkdir", ValueKind::Path},
    {"-fprofile-use=", ValueKind::Path},
    {"-fprofile-instr-use=", ValueKind::Path},
    {"-fprofile-sample-use=", ValueKind::Path},
    {"-include", ValueKind::Header},
    {"-imacros", ValueKind::Header},
    {"/FI", ValueKind::Header},
};

/// Flags that stand alone. None can name a file outside the working directory,
/// and those that write or run something all the same are left to hasEffects.
static bool isSelfContained(StringRef Flag) {
  static const Regex Pattern(
      "^(-O([0-4sgz]|fast)?|[-/]O[0-3bdgistxy-]+|[-/]EH[acrs-]+|"
      "/(GR|GS|Gy|Gw|GL|permissive|Zl|X|utf-8|bigobj|nologo)-?|/M[DT]d?|/"
      "W[0-4X]|/Z[7i]|"
      "/(std|Zc|arch|guard|fp):[-+_.A-Za-z0-9]+|"
      "--?std(lib)?=[+a-z0-9]+|-nostd(inc|inc\\+\\+|libinc)|-nobuiltininc|"
      "-pthread|-pedantic|-ansi|-w|-W[-+=a-z0-9]+|"
      "-g([0-3]|gdb[0-3]?|line-tables-only|mlt|codeview|dwarf(-[2-5])?)?|"
      "-m[-_.a-z0-9]+(=[-+_.,A-Za-z0-9]+)?|-f[-+_A-Za-z0-9]+|"
      "-f(no-)?(sanitize(-coverage|-recover|-trap)?|lto|visibility|"
      "ms-compatibility-version|msc-version|cf-protection|fp-contract|"
      "fp-model|trivial-auto-var-init|strict-flex-arrays|align-functions|"
      "patchable-function-entry|zero-call-used-regs|clang-abi-compat|"
      "template-depth|constexpr-(depth|steps)|tls-model|profile-update)"
      "=[-+_.,A-Za-z0-9]+)$");
  return Pattern.match(Flag);
}

static bool hasEffects(StringRef Flag) {
  static const Regex Pattern(
      // Takes the next word for its value.
      "^-(meabi|mthread-model|multiply_defined.*|filelist|framework|force_load|"
      "ftrapv-handler|fnew-alignment|fxray-instruction-threshold)$|"
      // Passed on to another tool, or looked up by running one.
      "^-(mllvm|mmlir|main-file-name|module-)|^-m.*=(native|help)$|"
      "^-f.*(plugin|offload|openmp-|cuda|hip|sycl|gpu|use-ld|"
      "integrated-|"
      // Writes a file or a cache.
      "module|time-trace|time-report|-record|test-coverage|stack-usage|"
      "stat-report|crash-diagnostics|dump|save-|emit-|depfile|thin-?l|"
      "compilation-dir|-output|coverage-mapping|callgraph-info)");
  return Pattern.match(Flag);
}

static Error refuse(StringRef Flag) {
  if (Flag.contains(' '))
    return makeError("the flag '" + Flag +
                     "' is refused; write each word as a list item of its own");
  return makeError("the flag '" + Flag +
                   "' is refused: this file may add only flags that are known "
                   "not to load a plugin, run a program or write a file; put "
                   "it in the compile command instead");
}

static std::string resolve(StringRef Value, ValueKind Kind, StringRef Folder) {
  if (Kind == ValueKind::Text)
    return Value.str();
  std::string Path = absolutePath(Value, Folder);
  // A header that is not beside the file is for the include path to find.
  return Kind == ValueKind::Path || sys::fs::exists(Path) ? Path : Value.str();
}

Expected<std::string> admitFlag(ArrayRef<std::string> &Flags,
                                StringRef Folder) {
  auto Take = [&] {
    return StringRef(std::exchange(Flags, Flags.drop_front()).front());
  };
  StringRef Flag = Take();
  if (isSelfContained(Flag) && !hasEffects(Flag))
    return Flag.str();
  const ValueFlag *Known = find_if(ValueFlags, [&](const ValueFlag &Option) {
    return Flag.starts_with(Option.Name);
  });
  if (Known == std::end(ValueFlags))
    return refuse(Flag);

  bool Separate = Flag == Known->Name && !Flag.ends_with("=") && !Flags.empty();
  StringRef Value = Separate ? Take() : Flag.drop_front(Known->Name.size());
  if (Value.empty())
    return makeError("the flag '" + Flag + "' needs a value");
  // These would make it another flag, such as -include-pch, or a response file.
  if (Value.starts_with("-") || Value.starts_with("@") ||
      any_of(Value, [](unsigned char C) { return C < ' '; }))
    return refuse(Separate ? Value : Flag);
  return (Known->Joined.empty() ? Known->Name : Known->Joined).str() +
         resolve(Value, Known->Kind, Folder);
}

} // namespace thinice
