# The ledger and the map of clocks read no clock and know no thread, so they are tested apart from
# the runtime.
set(ledger History.cpp Ledger.cpp Spans.cpp Timelines.cpp Track.cpp)
list(TRANSFORM ledger PREPEND ${PROJECT_SOURCE_DIR}/runtime/device/)
pragmeter_unit_test(device ClockMapTest.cpp LedgerTest.cpp OracleTest.cpp ${ledger}
                    ${PROJECT_SOURCE_DIR}/runtime/device/cuda/library/ClockMap.cpp
                    ${PROJECT_SOURCE_DIR}/profile/Device.cpp)
set(sanitizers -fsanitize=address,undefined)
target_compile_options(device.unit PRIVATE -O0 -g1 ${sanitizers} -fno-sanitize-recover=all)
target_link_options(device.unit PRIVATE ${sanitizers})
set_target_properties(device.unit PROPERTIES UNITY_BUILD ON)
