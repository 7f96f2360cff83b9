add_library(pragmeter_preload MODULE Lookup.c Wrappers.c)
target_link_libraries(pragmeter_preload PRIVATE pragmeter_shared)
target_link_options(pragmeter_preload PRIVATE LINKER:-z,now)
set_target_properties(pragmeter_preload PROPERTIES
  PREFIX "" OUTPUT_NAME preload LIBRARY_OUTPUT_DIRECTORY ${PRAGMETER_LIB_DIR}/pragmeter
  C_VISIBILITY_PRESET hidden BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/..)
pragmeter_link_for_old_glibc(pragmeter_preload)
