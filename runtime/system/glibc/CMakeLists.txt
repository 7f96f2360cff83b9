# What measured programs load must work with glibc 2.28, wherever it was built. glibc 2.34 moved the
# functions below into libc.so.6 and gave them a new version, which the linker would ask for. So we
# link against stubs that hold them with no version, under the names of their old libraries, which
# newer releases still have. The stubs are not installed.

function(pragmeter_glibc_stub name version)
  list(TRANSFORM ARGN REPLACE ".+" "void \\0(void) {}" OUTPUT_VARIABLE definitions)
  list(JOIN definitions "\n" text)
  file(CONFIGURE OUTPUT ${name}.c CONTENT "${text}\n")
  add_library(${name}_stub SHARED ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  set_target_properties(${name}_stub PROPERTIES OUTPUT_NAME ${name} SUFFIX .so.${version})
  target_compile_options(${name}_stub PRIVATE -w -fno-builtin)
  target_link_options(${name}_stub PRIVATE -nostdlib)
endfunction()

pragmeter_glibc_stub(dl 2 dladdr dladdr1 dlclose dlerror dlopen dlsym dlvsym)
pragmeter_glibc_stub(pthread 0
  __pthread_key_create pthread_attr_getstack pthread_attr_setstacksize pthread_create pthread_detach
  pthread_getattr_np pthread_getspecific pthread_join pthread_key_create pthread_key_delete
  pthread_mutex_timedlock pthread_mutex_trylock pthread_mutexattr_init pthread_mutexattr_setpshared
  pthread_mutexattr_setrobust pthread_once pthread_setname_np pthread_setspecific pthread_sigmask
  # Always in libc.so.6. Its old version runs no constructors; see keeper/Main.cpp.
  __libc_start_main)

function(pragmeter_link_for_old_glibc target)
  # As a flag, so that CMake adds no run path to the stubs.
  target_link_libraries(${target} PRIVATE
    -Wl,--push-state,--as-needed,$<TARGET_FILE:dl_stub>,$<TARGET_FILE:pthread_stub>,--pop-state)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS
               $<TARGET_FILE:dl_stub> $<TARGET_FILE:pthread_stub>)
  add_dependencies(${target} dl_stub pthread_stub)
endfunction()
