// Links a program's bitcode through llvm::lto::LTO, which is what lld calls.
// These functions set options of LLVM's and may crash, so they run in a child.

#ifndef THINICE_LINK_LTO_H
#define THINICE_LINK_LTO_H

#include "IR/LinkUnit.h"
#include "Link/Resolution.h"
#include "llvm/IR/Module.h"

namespace thinice {

struct BitcodeInput {
  /// Its last part names the module in an index.
  std::string Path;
  Resolutions Resolved = {};

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Path, S.Resolved);
  }
};

/// What ThinLTO has decided for the program as a whole.
struct ThinLinkResult {
  /// The GUIDs of the symbols that are dead, internal, or never written.
  std::vector<uint64_t> Closed;
  /// The functions that a virtual call has become a direct call of.
  std::vector<std::string> Devirtualised;
  std::string Failure;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Closed, S.Devirtualised, S.Failure);
  }
};

/// The thin link of distributed ThinLTO. It reads summaries, and writes each
/// module's index to indexFileOf(its input).
ThinLinkResult runThinLink(llvm::ArrayRef<BitcodeInput> Inputs,
                           const LinkOptions &Options);

std::string indexFileOf(llvm::StringRef BitcodeFile);

/// The names of the modules that an index has summaries from.
llvm::Expected<std::vector<std::string>> modulesIn(llvm::StringRef IndexBytes);

/// One of the modules that a link optimises.
struct LinkModule {
  /// For ThinLTO, the module and then those that it imports from. Otherwise all
  /// the program's, whose regular ones are merged.
  std::vector<BitcodeInput> Inputs;
  /// Empty unless it is for ThinLTO.
  std::string IndexFile;
  LinkOptions Options;
};

/// Calls \p Optimise on the module as the link hands it to its pipeline, which
/// itself cannot be instrumented. The index is null unless it is ThinLTO's.
llvm::Error withLinkedModule(
    const LinkModule &Asked,
    llvm::function_ref<void(llvm::Module &, const llvm::ModuleSummaryIndex *)>
        Optimise);

} // namespace thinice

#endif
