// What `thinice get` can fetch. It all comes through the user's own package
// tools, with their sources, proxies and signatures, and needs no root.

#ifndef THINICE_GET_GET_H
#define THINICE_GET_GET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace thinice {

// Headers.cpp, Clang.cpp. Each says what it has put into \p Folder.
/// \p From names the user's copy of Microsoft's headers, or is empty.
llvm::Expected<std::string> getWindowsHeaders(const std::string &Folder,
                                              llvm::StringRef From);
llvm::Expected<std::string> getClang(const std::string &Folder, unsigned Major);

// PackageTools.cpp
/// Runs a tool in \p Folder. Its output is the result, or ends the error.
llvm::Expected<std::string> runTool(llvm::ArrayRef<std::string> Arguments,
                                    const std::string &Folder = ".");
/// The names of Debian packages that start with \p Prefix. Empty without apt.
std::vector<std::string> debianPackages(llvm::StringRef Prefix);
/// Downloads \p Packages, and unpacks them all into \p Root.
llvm::Error unpackDebianPackages(llvm::ArrayRef<std::string> Packages,
                                 const std::string &Root);
/// Has \p Fill make \p Folder anew. If that fails, the old one stays. That
/// must be empty, or hold one of the \p Signs that an earlier fetch made it.
llvm::Error replaceFolder(const std::string &Folder,
                          llvm::ArrayRef<std::string> Signs,
                          llvm::function_ref<llvm::Error()> Fill);

} // namespace thinice

#endif
