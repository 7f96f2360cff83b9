# What the runtime links; `support` and `report` add their parts. It runs at the exit of every
# measured program, so it has no static constructors, and uses neither iostreams nor locales.
add_library(pragmeter_profile STATIC
  Device.cpp DeviceWriter.cpp Events.cpp HotCode.cpp Json.cpp Messages.cpp Peaks.cpp ProfileWriter.cpp Samples.cpp
  TraceWriter.cpp Usage.cpp)
set_target_properties(pragmeter_profile PROPERTIES
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# -ftrapping-math keeps a guarded division behind its guard, for programs that enable traps.
target_compile_options(pragmeter_profile PRIVATE -ffunction-sections -fdata-sections -ftrapping-math)
target_link_libraries(pragmeter_profile PUBLIC fmt::fmt-header-only)
