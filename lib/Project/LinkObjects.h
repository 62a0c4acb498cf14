// The inputs of a run's links: the bitcode that its jobs have made, and the
// objects and libraries that are on disk already.

#ifndef THINICE_PROJECT_LINKOBJECTS_H
#define THINICE_PROJECT_LINKOBJECTS_H

#include "Link/Symbols.h"
#include "Process/ScratchFolder.h"
#include "Project/Job.h"

namespace thinice {

/// A hash of the flags, without the source and the outputs.
uint64_t hashOfFlags(const Job &Work);
/// See LinkRequest.
uint64_t tagOf(const Job &Work);

struct BitcodeObject {
  const Job *Work;
  /// A project's bitcode would not fit in memory, so it is moved to Path.
  LinkUnit Unit;
  std::string Path;
  /// Of the files that it was made from, which findings quote.
  uint64_t Digest;
  const SymbolTable *Symbols;

  bool isNative() const { return Unit.Is == LinkUnit::Kind::Native; }
};

class LinkObjects {
public:
  /// Keeps those of \p Units whose build has none yet.
  llvm::Error add(const Job &Work, std::vector<LinkUnit> Units,
                  uint64_t Digest);

  /// By build. The host's view comes first.
  using Views = std::map<std::string, std::vector<BitcodeObject>>;
  const Views &of(const Job &Work) { return ByJob[&Work]; }
  llvm::ArrayRef<BitcodeObject> of(const Job &Work, const std::string &Build);

  /// One table for each object in the file. Null if it cannot be read.
  const std::vector<SymbolTable> *onDisk(const std::string &Path);

  /// Returns the path of a file with \p Bytes, whose name is their hash.
  llvm::Expected<std::string> store(llvm::StringRef Bytes);

private:
  std::unique_ptr<ScratchFolder> Folder;
  SymbolReader Reader;
  std::map<const Job *, Views> ByJob;
  std::map<std::string, SymbolTable> OfBitcode;
  std::map<std::string, std::optional<std::vector<SymbolTable>>> OnDisk;
};

} // namespace thinice

#endif
