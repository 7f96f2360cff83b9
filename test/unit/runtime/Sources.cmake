set(runtime_tests Harness.cpp CallTreeTest.cpp ConcurrencyTest.cpp DeviceTest.cpp SettingsTest.cpp
                  MpiFiguresTest.cpp)
list(TRANSFORM runtime_tests PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
