# Writes libpapi_wrap.so and libpapi_wrap.a for the library directory `lib_dir`.
#
# A program records the path at which the linker found libpapi_wrap.so.1. In the build tree the
# scripts give that in full, so that -Lbuild/lib will do. When `installing`, they give it relative
# to themselves, so that the prefix can move.
#
# Old link lines name the archive in a dynamic program, which can then load PAPI only through the
# shared runtime. So the archive lets the linker choose by whether the link is static.

function(pragmeter_linker_script name content)
  file(CONFIGURE OUTPUT "$ENV{DESTDIR}${lib_dir}/${name}"
       CONTENT "/* A linker script. */\n${content}\n")
endfunction()

if(installing)
  get_filename_component(lib_dir "${lib_dir}" ABSOLUTE)
  set(here "")
else()
  set(here "${lib_dir}/")
endif()
set(anchor "\"${here}pragmeter/papi_wrap-anchor.o\"")
set(shared "INPUT(${anchor} \"${here}pragmeter/libpapi_wrap.so.1\")")
pragmeter_linker_script(libpapi_wrap.so "${shared}")
pragmeter_linker_script(libpapi_wrap.a "SEARCH_DIR(\"${lib_dir}\")\nINPUT(-lpapi_wrap-choice)")
pragmeter_linker_script(libpapi_wrap-choice.so "${shared}")
pragmeter_linker_script(libpapi_wrap-choice.a
  "EXTERN(pragmeterBecomeKeeper) GROUP(${anchor} \"${here}pragmeter/libpapi_wrap-static.a\" \"${here}libpragmeter-static.a\" -lstdc++ -lm -lpthread)")
