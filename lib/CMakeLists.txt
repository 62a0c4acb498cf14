set(catalogue ${PROJECT_SOURCE_DIR}/config/defects.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogue})
file(READ ${catalogue} catalogue_text)
file(CONFIGURE OUTPUT defects.yaml.inc CONTENT "R\"yaml(@catalogue_text@)yaml\"\n" @ONLY)

thinice_library(thinice-base HEADERS llvm LINK yaml-cpp SOURCES
  Catalogue/Catalogue.cpp
  Catalogue/Releases.cpp
  Config/Config.cpp
  Config/FlagPolicy.cpp
  Support/Child.cpp
  Support/Files.cpp
  Support/ScratchFolder.cpp
  Support/Subprocess.cpp)
target_include_directories(thinice-base PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

thinice_library(thinice-predicates HEADERS llvm SOURCES
  Passes/CallBrLoop.cpp
  Passes/CallBrOperands.cpp
  Passes/CallBrOutput.cpp
  Passes/CallBrPointer.cpp
  Passes/CallBrReload.cpp
  Passes/CatchSwitchLoop.cpp
  Passes/CHR.cpp
  Passes/CoroutineEH.cpp
  Passes/CoroutineFrame.cpp
  Passes/Handlers.cpp
  Passes/Inspection.cpp
  Passes/OldInliner.cpp
  Passes/Predicates.cpp
  Passes/Suspension.cpp
  Passes/UnreachableToken.cpp
  Passes/Workbench.cpp)

add_library(thinice-passes MODULE Passes/Plugin.cpp)
target_link_libraries(thinice-passes PRIVATE thinice-predicates)

thinice_library(thinice-observer HEADERS llvm LINK thinice-predicates SOURCES
  Probe/BackEnd.cpp
  Probe/Evidence.cpp
  Probe/FlightRecorder.cpp
  Probe/Inspector.cpp
  Probe/PipelineObserver.cpp
  Probe/Profile.cpp)

thinice_library(thinice-engine HEADERS clang
  LINK thinice-base thinice-observer ${THINICE_CLANG_CPP} SOURCES
  Engine/Analysis.cpp
  Engine/Command.cpp
  Engine/Finding.cpp
  Engine/Inputs.cpp
  Engine/Judge.cpp
  Engine/Locator.cpp
  Engine/Parse.cpp
  Engine/Placement.cpp
  Probe/Compilation.cpp
  Probe/HostSetup.cpp
  Probe/Probe.cpp
  Source/Program.cpp
  Source/Queries.cpp)

thinice_library(thinice-project HEADERS llvm
  LINK ${THINICE_CLANG_TIDY} thinice-engine SOURCES
  Project/Baseline.cpp
  Project/Cache.cpp
  Project/Database.cpp
  Project/Job.cpp
  Project/NoLint.cpp
  Project/Reproducer.cpp
  Project/Runner.cpp
  Project/Selection.cpp)

thinice_library(thinice-cli HEADERS llvm LINK thinice-project SOURCES
  Cli/Check.cpp
  Cli/Doctor.cpp
  Cli/Explain.cpp
  Cli/Json.cpp
  Cli/RealCompiler.cpp
  Cli/Results.cpp
  Cli/Sarif.cpp
  Cli/Text.cpp
  Cli/Verify.cpp)

thinice_library(thinice-lsp HEADERS llvm LINK thinice-project SOURCES
  Lsp/BufferAnalysis.cpp
  Lsp/CommandFinder.cpp
  Lsp/Diagnostics.cpp
  Lsp/Framing.cpp
  Lsp/Positions.cpp
  Lsp/Proxy.cpp
  Lsp/Scheduler.cpp
  Lsp/Session.cpp)
