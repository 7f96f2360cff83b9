include(Sources.cmake)
get_target_property(profile_sources pragmeter_profile SOURCES)
list(TRANSFORM profile_sources PREPEND ${PROJECT_SOURCE_DIR}/profile/ REGEX "^[^/]*$")

# The whole runtime is compiled into each program, under that program's sanitizers.
function(pragmeter_runtime_test name sanitizers)
  pragmeter_unit_test(${name} ${runtime_tests} ${PRAGMETER_RUNTIME_SOURCES} ${profile_sources})
  target_link_libraries(${name}.unit PRIVATE
                        pragmeter_runtime_headers pragmeter_build_id fmt::fmt-header-only ${CMAKE_DL_LIBS})
  # Optimising would triple the build time.
  target_compile_options(${name}.unit PRIVATE
                         -O0 -g1 -fsanitize=${sanitizers} -fno-sanitize-recover=all)
  target_link_options(${name}.unit PRIVATE -fsanitize=${sanitizers})
  set_target_properties(${name}.unit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
endfunction()

pragmeter_runtime_test(runtime-asan address,undefined)
pragmeter_runtime_test(runtime-tsan thread)
