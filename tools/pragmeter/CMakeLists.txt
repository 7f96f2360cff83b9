# The `pragmeter` command. It links no LLVM, so it runs wherever profiles are read.
add_executable(pragmeter-tool
  Colour.cpp Diff.cpp Doctor.cpp DoctorGpu.cpp Flags.cpp Keepers.cpp Main.cpp Migrate.cpp
  OutputFile.cpp Peaks.cpp Report.cpp Rewrite.cpp Run.cpp RunGpu.cpp RunPreload.cpp Scale.cpp
  Subprocess.cpp
  ../../runtime/process/Launcher.cpp)
set_target_properties(pragmeter-tool PROPERTIES OUTPUT_NAME pragmeter)
target_compile_definitions(pragmeter-tool PRIVATE PRAGMETER_VERSION="${PROJECT_VERSION}")
target_link_libraries(pragmeter-tool PRIVATE
  pragmeter_counters pragmeter_diff pragmeter_fortran_text pragmeter_gpu_diagnosis pragmeter_html
  pragmeter_json pragmeter_migrate pragmeter_peaks pragmeter_scale pragmeter_support CLI11::CLI11)
