thinice_library(thinice-checks HEADERS clang LINK thinice-engine SOURCES
  AsmGotoLoopCheck.cpp
  AsmGotoOutputCheck.cpp
  Checks.cpp
  CHRCoroutineCheck.cpp
  CHRFuncletCheck.cpp
  CoroutineFrameCheck.cpp
  MSVCEHCoroutineCheck.cpp
  MSVCEHHandlerCheck.cpp
  MSVCEHLoopCheck.cpp
  MSVCSEHCheck.cpp
  Rewrites.cpp
  UnreachableTokenCheck.cpp)

# clang-tidy's own symbols come from the process that loads the module.
add_library(thinice-module MODULE
  Module/HostGuard.cpp
  Module/ThinIceModule.cpp
  Module/TidyCommand.cpp)
set_target_properties(thinice-module PROPERTIES OUTPUT_NAME thinice)
target_link_libraries(thinice-module PRIVATE thinice-checks)
target_precompile_headers(thinice-module REUSE_FROM thinice-clang-headers)
# See HostGuard.cpp.
target_link_options(thinice-module PRIVATE LINKER:-z,initfirst)
