"""Loads each library in turn from one path, calls its `kernel` three times, and unloads it."""

import _ctypes
import ctypes
import os
import shutil
import sys
import threading

for build in sys.argv[1:]:
    shutil.copy(build, "loaded.so")
    library = ctypes.CDLL("./loaded.so")
    data = (ctypes.c_double * 100)()
    library.kernel(100, data)
    library.kernel(100, data)
    thread = threading.Thread(target=library.kernel, args=(100, data))
    thread.start()
    thread.join()
    _ctypes.dlclose(library._handle)
    os.remove("loaded.so")
    with open("/proc/self/maps") as maps:
        assert "loaded.so" not in maps.read()
