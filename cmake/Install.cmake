# Completes the build tree as a prefix, and installs it. Every file finds the others from where it
# lies, so installing is copying.

set(templates ${CMAKE_CURRENT_LIST_DIR}/package)
set(pc_prefix [[${pcfiledir}/../..]])
configure_file(${templates}/pragmeter-runtime.pc.in lib/pkgconfig/pragmeter-runtime.pc @ONLY)

install(DIRECTORY ${PRAGMETER_LIB_DIR} ${PRAGMETER_INCLUDE_DIR} DESTINATION . USE_SOURCE_PERMISSIONS)
install(CODE "set(lib_dir \"\${CMAKE_INSTALL_PREFIX}/lib\")
              set(installing ON)
              include([[${PROJECT_SOURCE_DIR}/papi-wrap/library/LinkerScripts.cmake]])")
install(FILES LICENSE DESTINATION share/doc/pragmeter)
if(PRAGMETER_RUNTIME_ONLY)
  return()
endif()

configure_file(${templates}/pragmeter.pc.in lib/pkgconfig/pragmeter.pc @ONLY)
file(READ ${templates}/module-paths.tcl module_paths)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates}/module-paths.tcl)
foreach(module IN ITEMS pragmeter pragmeter-auto)
  configure_file(${templates}/${module}.module.in share/modulefiles/${module}/${PROJECT_VERSION} @ONLY)
endforeach()

include(CMakePackageConfigHelpers)
# By this name, find_package takes Pragmeter in any letter case.
foreach(file IN ITEMS pragmeter-config.cmake PragmeterInstrument.cmake)
  configure_file(${templates}/${file} lib/cmake/Pragmeter/${file} COPYONLY)
endforeach()
# What was written against a release works with every later one.
write_basic_package_version_file(lib/cmake/Pragmeter/pragmeter-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

foreach(directory IN ITEMS bin libexec share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${directory} DESTINATION . USE_SOURCE_PERMISSIONS
          PATTERN __pycache__ EXCLUDE)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/pragmeter.cfg DESTINATION .)
foreach(section IN ITEMS 1 7)
  install(DIRECTORY docs/man/ DESTINATION share/man/man${section} FILES_MATCHING PATTERN *.${section})
endforeach()
install(FILES README.md CHANGELOG.md DESTINATION share/doc/pragmeter)
install(DIRECTORY docs examples DESTINATION share/doc/pragmeter USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)

include(${CMAKE_CURRENT_LIST_DIR}/Deb.cmake)
