// A header map is a file that clang searches like a folder, in any case.

#ifndef THINICE_SUPPORT_HEADERMAP_H
#define THINICE_SUPPORT_HEADERMAP_H

#include "clang/Lex/HeaderMapTypes.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace thinice {

class HeaderMapBuilder {
public:
  /// Leads each of \p Names, unless it is there already, into \p Folder. If
  /// that is relative, the search goes on with the longer name.
  void add(llvm::StringRef Folder, llvm::ArrayRef<std::string> Names);
  std::string bytes() const;

private:
  uint32_t addString(const llvm::Twine &Text);

  /// Offset 0 marks an empty bucket.
  std::string Strings{'\0'};
  std::map<std::string, clang::HMapBucket> ByName;
};

} // namespace thinice

#endif
