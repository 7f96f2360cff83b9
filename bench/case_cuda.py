"""Our own cost for each CUDA launch and each CUPTI record, against the test doubles."""

import re
import sys
from typing import Iterator

from harness import Context, Result
from harness import run as execute

# Two records a launch. Those of nested calls cost less, and would flatter the mean.
DOUBLES = {"CUDA_DOUBLE": "outer-calls", "PRAGMETER_REPORT": "off"}


def run(context: Context) -> Iterator[Result]:
    doubles = context.build / "test" / "doubles" / "cuda"
    cache = (context.build / "CMakeCache.txt").read_text()
    toolkit = re.search(r"^CUDAToolkit_BIN_DIR:\w+=(.*)/bin$", cache, re.MULTILINE)
    if not toolkit or not doubles.is_dir():
        print("cuda: left out, because the build has no CUDA toolkit", file=sys.stderr)
        return
    execute(["cmake", "--build", context.build, "--target", "cuda-doubles"])
    program = context.scratch / "launches"
    source = context.root / "bench" / "programs" / "launches.cu"
    execute(
        ["clang++-22", "-O2", context.flag, str(source)]
        + [f"--cuda-path={toolkit[1]}", "--cuda-gpu-arch=sm_80", "-Wno-unknown-cuda-version"]
        + [f"-I{context.root}/test/doubles/cuda", f"-L{doubles}", f"-Wl,-rpath,{doubles}"]
        + ["-lcudadoubles", "-o", str(program)]
    )

    launch, record = map(float, execute([program], DOUBLES).split())
    yield Result("CUDA launch, our own cost", launch, "ns", target=150)
    yield Result("CUPTI record, decoded and accounted for", record, "ns", target=200)

    output = context.scratch / "profiles"
    saving = {**DOUBLES, "PRAGMETER_OUTPUT": str(output), "PRAGMETER_FLUSH": "0"}
    late, early = map(float, execute([program, "memory"], saving).split())
    site = context.report(output)["regions"][0]
    if site["device"]["launches"] != site["calls"]:
        raise RuntimeError(f"launches were lost, so the memory means nothing: {site}")
    case = "Memory after 10 million more launches"
    yield Result(case, late / 1e6, "MB", early / 1e6, "before", 1.1)
