# The compiler launcher. It runs for every file of a build, so it loads no library but libc.
add_executable(pragmeter-cc
  Build.cpp
  Ccache.cpp
  CommandLine.cpp
  Dependencies.cpp
  GccPlugin.cpp
  InlineCopies.cpp
  Job.cpp
  Main.cpp
  Nvcc.cpp
  NvccHost.cpp
  ObjectFiles.cpp
  Options.cpp
  Probes.cpp
  RouteC.cpp
  RouteFortran.cpp
  Sites.cpp
  Toolchain.cpp
  Warnings.cpp)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" llvm_release ${PRAGMETER_LLVM_VERSION})
target_compile_definitions(pragmeter-cc PRIVATE PRAGMETER_VERSION="${PROJECT_VERSION}"
                           PRAGMETER_LLVM_RELEASE="${llvm_release}")
target_link_libraries(pragmeter-cc PRIVATE
  pragmeter_counters pragmeter_directive pragmeter_fortran_text pragmeter_support)
target_link_options(pragmeter-cc PRIVATE -static-libstdc++ -static-libgcc)

include(Names.cmake)
