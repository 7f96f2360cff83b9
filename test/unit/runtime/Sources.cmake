set(runtime_tests Harness.cpp CallTreeTest.cpp ConcurrencyTest.cpp DeviceTest.cpp SettingsTest.cpp
                  MpiFiguresTest.cpp ReconcileTest.cpp ../../../runtime/observe/Reconcile.cpp)
list(TRANSFORM runtime_tests PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
