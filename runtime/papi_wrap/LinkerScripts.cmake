# Writes libpapi_wrap.so and libpapi_wrap.a for the library directory `lib_dir`. They hold its full
# path, so an installation must run this again.
#
# Old link lines name the archive in a dynamic program, which can then load PAPI only through the
# shared runtime. So the archive lets the linker choose by whether the link is static.

function(pragmeter_linker_script name content)
  file(CONFIGURE OUTPUT "$ENV{DESTDIR}${lib_dir}/${name}"
       CONTENT "/* A linker script. */\n${content}\n")
endfunction()

set(anchor "\"${lib_dir}/pragmeter/papi_wrap-anchor.o\"")
set(shared "INPUT(${anchor} \"${lib_dir}/pragmeter/libpapi_wrap.so.1\")")
pragmeter_linker_script(libpapi_wrap.so "${shared}")
pragmeter_linker_script(libpapi_wrap.a
  "SEARCH_DIR(\"${lib_dir}/pragmeter\")\nINPUT(-lpapi_wrap-choice)")
pragmeter_linker_script(pragmeter/libpapi_wrap-choice.so "${shared}")
pragmeter_linker_script(pragmeter/libpapi_wrap-choice.a
  "GROUP(${anchor} \"${lib_dir}/pragmeter/libpapi_wrap-static.a\" \"${lib_dir}/libpragmeter-static.a\" -lstdc++ -lm)")
