# Names the places of samples for the keeper.
find_path(LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
find_library(LIBDW_LIBRARY dw REQUIRED)
find_library(LIBELF_LIBRARY elf REQUIRED)

add_library(pragmeter_binary STATIC Binary.cpp)
target_include_directories(pragmeter_binary SYSTEM PUBLIC ${LIBDW_INCLUDE_DIR})
target_link_libraries(pragmeter_binary PUBLIC ${LIBDW_LIBRARY} ${LIBELF_LIBRARY})

add_executable(pragmeter_symbols Main.cpp)
target_link_libraries(pragmeter_symbols PRIVATE pragmeter_binary)
# The program waits for it at its exit, and the shared C++ library takes a millisecond to load.
target_link_options(pragmeter_symbols PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(pragmeter_symbols PROPERTIES
  OUTPUT_NAME symbols RUNTIME_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter)
