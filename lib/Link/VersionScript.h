// Which symbols the version scripts of a link make local, and which its dynamic
// lists, in the same syntax, export.

#ifndef THINICE_LINK_VERSIONSCRIPT_H
#define THINICE_LINK_VERSIONSCRIPT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/GlobPattern.h"
#include <list>

namespace thinice {

class VersionScript {
public:
  VersionScript() = default;
  VersionScript(VersionScript &&) = default;
  VersionScript &operator=(VersionScript &&) = default;

  /// Reads those that the link command \p Line names.
  static llvm::Expected<VersionScript> of(llvm::ArrayRef<std::string> Line,
                                          llvm::StringRef Directory);

  bool hides(llvm::StringRef Symbol) const;
  bool lists(llvm::StringRef Symbol) const;

private:
  struct Rule {
    llvm::StringRef Text;
    /// Empty for an exact name.
    std::optional<llvm::GlobPattern> Pattern;
    bool IsLocal, IsDemangled;
    unsigned Node;
  };

  llvm::Error read(std::string Text, std::vector<Rule> &Into);
  static const Rule *bestRule(llvm::ArrayRef<Rule> Among,
                              llvm::StringRef Symbol);

  /// The rules point into these.
  std::list<std::string> Scripts;
  std::vector<Rule> Versions, Listed;
  unsigned Nodes = 0;
};

} // namespace thinice

#endif
