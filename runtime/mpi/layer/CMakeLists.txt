add_library(pragmeter_mpi MODULE
  Abi.cpp Attach.cpp Collectives.cpp Communicators.cpp Layer.cpp Operation.cpp Phases.cpp
  PointToPoint.cpp Requests.cpp WindowsAndFiles.cpp Wrappers.cpp)
pragmeter_runtime_options(pragmeter_mpi)
# An error handler's exception, or a thread's cancellation, passes through.
target_compile_options(pragmeter_mpi PRIVATE -fno-exceptions -fasynchronous-unwind-tables)
target_link_libraries(pragmeter_mpi PRIVATE pragmeter_shared)
target_link_options(pragmeter_mpi PRIVATE
  -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL,--gc-sections,--as-needed,-z,now,-z,defs)
set_target_properties(pragmeter_mpi PROPERTIES
  PREFIX "" OUTPUT_NAME mpi LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0 BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/..)
pragmeter_link_for_old_glibc(pragmeter_mpi)
