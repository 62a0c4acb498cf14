#include "Link/Unused.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/IPO/FunctionImport.h"

using namespace llvm;

namespace thinice {

static Error addSummaries(StringRef Path, ModuleSummaryIndex &Index) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  // A split unit has two.
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(**File);
  if (!Modules)
    return Modules.takeError();
  for (BitcodeModule &Next : *Modules)
    if (Error Failure = Next.readSummary(Index, Path))
      return Failure;
  return Error::success();
}

/// A coroutine names itself, and so does a recursive function.
static DenseSet<uint64_t> usedByOthers(const ModuleSummaryIndex &Index) {
  DenseSet<uint64_t> Used;
  for (const auto &User : Index)
    for (const auto &Summary : Index.getValueInfo(User).getSummaryList()) {
      const auto *Function = dyn_cast<FunctionSummary>(Summary.get());
      if (!Function)
        continue;
      auto Add = [&](ValueInfo Symbol) {
        if (Symbol.getGUID() != User.first)
          Used.insert(Symbol.getGUID());
      };
      for_each(Function->refs(), Add);
      for_each(make_first_range(Function->calls()), Add);
    }
  return Used;
}

Expected<DenseSet<StringRef>> unusedSymbols(ArrayRef<StringRef> Files,
                                            ArrayRef<StringRef> Roots,
                                            ArrayRef<StringRef> Candidates) {
  ModuleSummaryIndex Index(/*HaveGVs=*/false);
  for (StringRef Path : Files)
    if (Error Failure = addSummaries(Path, Index))
      return Failure;
  DenseSet<uint64_t> Used = usedByOthers(Index), Called;
  for (StringRef Name : Roots)
    Called.insert(MD5Hash(Name));
  for (StringRef Name : Candidates)
    if (!Used.contains(MD5Hash(Name)))
      Called.insert(MD5Hash(Name));
  computeDeadSymbolsAndUpdateIndirectCalls(
      Index, Called, [](uint64_t) { return PrevailingType::Yes; });
  DenseSet<StringRef> Unused;
  for (StringRef Name : Candidates)
    if (uint64_t Id = MD5Hash(Name);
        !Used.contains(Id) ||
        none_of(Index.getValueInfo(Id).getSummaryList(),
                [](const auto &Summary) { return Summary->isLive(); }))
      Unused.insert(Name);
  return Unused;
}

} // namespace thinice
