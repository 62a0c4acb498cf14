#include "Project/Cache.h"
#include "Command/ImpliedTarget.h"
#include "Frontend/Inputs.h"
#include "Frontend/ModuleSources.h"
#include "Project/Relocation.h"
#include "Support/Files.h"
#include "Support/Wire.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace thinice {

static constexpr uint64_t MaxCacheBytes = 256 << 20;
/// A check of the link needs a whole program's bitcode, which is kept apart.
static constexpr uint64_t MaxLinkCacheBytes = uint64_t(4) << 30;
static constexpr StringLiteral LinkFolder = "link";
static constexpr uint64_t MaxEntryBytes = 64 << 20;

namespace {

/// What an input was when a report was made.
struct Contents {
  uint64_t Hash = 0;
  /// Findings name a file by this, and a link or ".." can lead anywhere.
  std::string RealPath;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Hash, S.RealPath);
  }
};

struct Stored {
  Report Result;
  /// One for each of its inputs.
  std::vector<Contents> Read;
  /// Tells whether the tree has moved since.
  uint64_t HashOfRoots = 0;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Result, S.Read, S.HashOfRoots);
  }
};

} // namespace

Cache::Cache(std::string Folder)
    : Folder(compression::zlib::isAvailable() ? std::move(Folder) : "") {
  if (this->Folder.empty())
    return;
  Common = {utostr(Files.content("/proc/self/exe")),
            clang::getClangFullVersion()};
  for (const char *Name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
        "OBJCPLUS_INCLUDE_PATH", "INCLUDE", "EXTERNAL_INCLUDE", "SDKROOT",
        "VCToolsInstallDir", "VCINSTALLDIR", "THINICE_NO_PRUNING"})
    Common.push_back(sys::Process::GetEnv(Name).value_or("unset"));
}

static bool isNative(StringRef Flag) { return Flag.ends_with("=native"); }

std::string Cache::folderOf(const Job &Work) const {
  return Work.Request.Link.Does == LinkRequest::Step::None
             ? Folder
             : absolutePath(LinkFolder, Folder);
}

std::string Cache::pathOf(const Job &Work) const {
  const AnalysisRequest &Request = Work.Request;
  std::vector<std::string> Key = Common;
  Relocation Tree(Work);
  Key.insert(Key.end(),
             {Tree.withoutRoots(Work.Compile.Directory),
              Tree.withoutRoots(Work.Source),
              Tree.withoutRoots(installedDriver(Work.Compile)),
              wire::encode(Tree.withoutRoots(Work.Compile.CommandLine)),
              wire::encode(Tree.withoutRoots(Request.Settings)),
              Work.Does->Name.str(), Work.Argument,
              wire::encode(Request.Link)});
  if (any_of(Work.Compile.CommandLine, isNative) ||
      any_of(Request.Settings.Builds,
             [](const Build &Each) { return any_of(Each.Flags, isNative); }))
    Key.push_back(sys::getHostCPUName().str());
  if (Request.Modules)
    for (const Command &Compile : make_second_range(Request.Modules->Commands))
      Key.push_back(Tree.withoutRoots(Compile.Directory) +
                    wire::encode(Tree.withoutRoots(Compile.CommandLine)));
  for (const CheckInfo &Check : Catalogue::get().checks())
    Key.push_back(wire::encode(Request.Enabled.contains(Check.Name)));
  auto Hash = BLAKE3::hash<16>(arrayRefFromStringRef(wire::encode(Key)));
  // pruneCache touches only files with this prefix.
  return absolutePath("llvmcache-" + toHex(Hash), folderOf(Work));
}

static uint64_t hashOfRoots(const Relocation &Tree) {
  return xxh3_64bits(join(Tree.roots(), "\n"));
}

std::optional<Report> Cache::find(const Job &Work) {
  if (Folder.empty() || !Work.Request.Unsaved.empty())
    return std::nullopt;
  auto Entry = MemoryBuffer::getFile(pathOf(Work), /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  StringRef Packed = Entry ? (*Entry)->getBuffer() : "";
  size_t Size = 0;
  SmallVector<uint8_t, 0> Bytes;
  // zlib's own checksum finds damage.
  if (!wire::read(Packed, Size) || Size > MaxEntryBytes ||
      errorToBool(compression::zlib::decompress(arrayRefFromStringRef(Packed),
                                                Bytes, Size)))
    return std::nullopt;
  std::optional<Stored> Earlier = wire::decode<Stored>(toStringRef(Bytes));
  if (!Earlier || Earlier->Read.size() != Earlier->Result.Inputs.size())
    return std::nullopt;
  Relocation Tree(Work);
  bool HasMoved = Earlier->HashOfRoots != hashOfRoots(Tree);
  Earlier = Tree.withRoots(std::move(*Earlier));
  for (auto [File, Then] : zip(Earlier->Result.Inputs, Earlier->Read)) {
    const std::string &Now = Files.stamp(File.Path);
    ArrayRef<std::string> Roots = Tree.rootsAround(File.Path);
    bool IsUntouched = Now == File.Stamp && (!HasMoved || Roots.empty());
    // A stamp starts with the kind of the file.
    if (Now.substr(0, 1) != File.Stamp.substr(0, 1) ||
        Files.realPath(File.Path) != Then.RealPath ||
        (!IsUntouched && Files.content(File.Path, Roots) != Then.Hash))
      return std::nullopt;
    File.Stamp = Now;
  }
  return std::move(Earlier->Result);
}

void Cache::store(const Job &Work, const Report &Result) {
  if (Folder.empty() || !Work.Request.Unsaved.empty() || Result.IsTransient ||
      !Result.Problems.empty() || sys::fs::create_directories(folderOf(Work)))
    return;
  Relocation Tree(Work);
  Stored Entry{Result, {}, hashOfRoots(Tree)};
  for (const Input &File : Result.Inputs) {
    // The hash must be of the text that the analysis read.
    if (File.Stamp != Files.stamp(File.Path))
      return;
    Entry.Read.push_back({Files.content(File.Path, Tree.rootsAround(File.Path)),
                          Files.realPath(File.Path)});
    if (File.Stamp != stampOf(File.Path))
      return;
  }
  std::string Bytes = wire::encode(Tree.withoutRoots(std::move(Entry)));
  SmallVector<uint8_t, 0> Packed;
  compression::zlib::compress(arrayRefFromStringRef(Bytes), Packed,
                              compression::zlib::BestSpeedCompression);
  // Written in place, so that a kill leaves no temporary file. A reader that
  // meets half an entry, or a mixture of two, takes it for damage.
  std::error_code Failure;
  raw_fd_ostream Out(pathOf(Work), Failure);
  if (Failure)
    return;
  wire::write(Out, Bytes.size());
  Out << toStringRef(Packed);
  Out.close();
  Out.clear_error();
  Grew = true;
}

uint64_t Cache::digest(const Job &Work, ArrayRef<Input> Inputs) {
  if (Folder.empty())
    return 0;
  Relocation Tree(Work);
  uint64_t Sum = 0;
  for (const Input &File : Inputs)
    Sum += xxh3_64bits(Tree.withoutRoots(File.Path) +
                       utostr(Files.content(File.Path)));
  return Sum;
}

void Cache::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::hours(24 * 30);
  if (!Grew)
    return;
  Policy.MaxSizeBytes = MaxCacheBytes;
  pruneCache(Folder, Policy);
  Policy.MaxSizeBytes = MaxLinkCacheBytes;
  pruneCache(absolutePath(LinkFolder, Folder), Policy);
}

} // namespace thinice
