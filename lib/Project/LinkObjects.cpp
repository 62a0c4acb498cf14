#include "Project/LinkObjects.h"
#include "Support/Wire.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace thinice {

uint64_t hashOfFlags(const Job &Work) {
  Words Flags = withoutOutputs(Work.Compile.CommandLine);
  erase(Flags, Work.Compile.Filename);
  return xxh3_64bits(wire::encode(Flags));
}

uint64_t tagOf(const Job &Work) {
  return xxh3_64bits(Work.Source + utostr(hashOfFlags(Work)));
}

Expected<std::string> LinkObjects::store(StringRef Bytes) {
  if (!Folder)
    if (Error Failure = ScratchFolder::create().moveInto(Folder))
      return Failure;
  std::string Path = Folder->file(utohexstr(xxh3_64bits(Bytes)));
  if (!sys::fs::exists(Path))
    if (Error Failure = writeFile(Path, Bytes))
      return Failure;
  return Path;
}

Error LinkObjects::add(const Job &Work, std::vector<LinkUnit> Units,
                       uint64_t Digest) {
  Views New;
  for (LinkUnit &Unit : Units) {
    std::string Bitcode = std::exchange(Unit.Bitcode, {}), Path;
    if (Error Failure = store(Bitcode).moveInto(Path))
      return Failure;
    auto [Symbols, IsNew] = OfBitcode.try_emplace(Path);
    if (IsNew)
      if (Error Failure =
              Reader.ofBitcode({Bitcode, Path}).moveInto(Symbols->second))
        return Failure;
    std::vector<BitcodeObject> &Into = New[Unit.Build];
    Into.push_back(
        {&Work, std::move(Unit), std::move(Path), Digest, &Symbols->second});
  }
  ByJob[&Work].merge(New);
  return Error::success();
}

ArrayRef<BitcodeObject> LinkObjects::of(const Job &Work,
                                        const std::string &Build) {
  const Views &All = of(Work);
  auto Found = All.find(Build);
  if (Found == All.end())
    return {};
  return Found->second;
}

const std::vector<SymbolTable> *LinkObjects::onDisk(const std::string &Path) {
  auto [Entry, IsNew] = OnDisk.try_emplace(Path);
  std::optional<std::vector<SymbolTable>> &Tables = Entry->second;
  if (IsNew)
    Tables = expectedToOptional(Reader.ofFile(Path));
  return Tables ? &*Tables : nullptr;
}

} // namespace thinice
