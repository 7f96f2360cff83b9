"""Holds Functions.inc, on stdin, against the prototypes in the preprocessed mpi.h that is named."""

import re
import sys
from pathlib import Path

# What neither communicates nor waits.
LOCAL = re.compile(r"""
    (T|Type|Group|Info|Op|Attr|Keyval|Errhandler|Error|Add|Get|Status|Grequest|Session|Pack|Unpack)(_|$)
  | .*_(c2f|f2c|c2f08|f082c|errhandler|keyval|attr|name|port|mem|get_info|get_group)$
  | (Comm|Cart|Cartdim|Graph|Graphdims|Dist_graph|Topo|Dims|Aint)_
      (rank|size|group|remote_|compare|test|get|coords|shift|map|neighbors|add|diff)
  | File_get_(amode|atomicity|byte_offset|position|type_extent|view)$
  | Win_(attach|detach|shared_query)$
  | (Initialized|Finalized|Query_thread|Is_thread_main|Wtime|Wtick|Pcontrol|Address|Dims_create
     |Buffer_attach|Test_cancelled|Reduce_local|Register_datarep|DUP_FN)$
""", re.VERBOSE)

rows = re.findall(r"ROW (\w+) : ([^;]+);", sys.stdin.read())
table = {name: sum(map(int, re.findall(r"\d+", count))) for name, count in rows}
assert len(table) == len(rows) > 200
prototypes = re.findall(r"\bint\s+MPI_(\w+)\s*\(([^()]*)\)", Path(sys.argv[1]).read_text())
assert len(prototypes) > 300
faults = []
for spelling, parameters in prototypes:
    name = spelling.removesuffix("_c")
    count = 0 if parameters.strip() == "void" else parameters.count(",") + 1
    if table.get(name, count) != count:
        faults.append(f"MPI_{spelling} has {count} arguments, not {table[name]}")
    if name not in table and not LOCAL.match(name):
        faults.append(f"MPI_{spelling} has no row")
sys.exit("\n".join(faults) or None)
