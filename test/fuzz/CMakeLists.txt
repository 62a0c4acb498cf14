# Each target checks properties as well as memory safety. Run one like this:
#
#   build/test/fuzz/thinice-fuzz-config -max_total_time=60 -dict=test/fuzz/config.dict

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "THINICE_FUZZERS needs clang as the C++ compiler.")
endif()

thinice_instrumented_library(thinice-fuzzed -O1
  -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_custom_target(thinice-fuzzers)

foreach(subject Config Evidence Framing Releases)
  string(TOLOWER thinice-fuzz-${subject} name)
  add_executable(${name} ${subject}Fuzzer.cpp)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE thinice-fuzzed)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(thinice-fuzzers ${name})
endforeach()
