set(missing "")
foreach(program clangd-14 clangd-19 clangd-22 nvim)
  find_program(THINICE_${program} ${program})
  if(NOT THINICE_${program})
    list(APPEND missing ${program})
  endif()
endforeach()
if(missing)
  list(JOIN missing ", " missing)
  thinice_skip_tests("editor tests" "${missing} (on Debian, nvim is in neovim)")
  return()
endif()

add_test(NAME editor COMMAND ${python} -m unittest discover
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(editor PROPERTIES
  ENVIRONMENT THINICE_BIN=$<TARGET_FILE_DIR:thinice-clangd>)
