// Portable libraries share /usr/include with the C library and the kernel,
// whose headers a build for Windows must not find.

#ifndef THINICE_CONFIG_LINUXHEADERS_H
#define THINICE_CONFIG_LINUXHEADERS_H

#include <string>

namespace thinice {

struct LinuxHeaders {
  /// A header map to search just before /usr/include. It renames those headers,
  /// so that the search fails, and leaves a library's as they are.
  std::string Map;
  /// Why there is no such file, if there is none.
  std::string Problem;

  /// Asks the package manager, unless the cache has the map.
  static const LinuxHeaders &hide();
};

} // namespace thinice

#endif
