"""The lit suite: its substitutions and features."""

import ctypes
import glob
import os
import pathlib
import shutil
import subprocess
import sys

import lit.formats

config = globals()["config"]

config.name = "pragmeter"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "support", "doubles", "fuzz"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_bin_dir, os.environ["PATH"]]
)

# What `./dev test-centre` has fetched. Its gcc, g++ and gfortran take the place of the system's.
config.centre = globals()["lit_config"].params.get("centre")
if config.centre:
    config.available_features.add("centre")
    config.substitutions.append(("%centre", config.centre))
    config.environment["PATH"] = f"{config.centre}/gcc/bin{os.pathsep}{config.environment['PATH']}"

if os.uname().machine == "x86_64":
    config.available_features.add("x86-64")
    # Where the kernel trusts the cycle counter, so does the runtime.
    clock = pathlib.Path("/sys/devices/system/clocksource/clocksource0/current_clocksource")
    if clock.exists() and clock.read_text() == "tsc\n":
        config.available_features.add("tsc")
# Most tests read the tree. Those of the summary ask for it.
config.environment["PRAGMETER_SUMMARY"] = "off"
# Not the ceilings that the developer may have measured.
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "no-cache")

flag = f"--config={config.build_dir}/pragmeter.cfg"
# Release builds of Clang skip the IR verifier, which is all that catches a malformed AST.
checked = f"{flag} -fverify-intermediate-code"
cc, cxx = f"clang {checked}", f"clang++ {checked}"
sys.path.append(os.path.join(config.test_source_root, "support"))
sys.dont_write_bytecode = True
if getattr(config, "through_rewriter", False):
    from behaviour_tests import BehaviourTests

    config.name = "pragmeter-rewritten"
    config.test_format = BehaviourTests(execute_external=True)
    config.test_exec_root = os.path.join(config.test_exec_root, "rewritten")
    config.available_features.add("rewriter")
    cc, cxx = "pragmeter-cc gcc", "pragmeter-cc g++"


def borrow_omp_headers():
    """Debian holds those of one release at a time. They only declare libomp's interface."""
    borrowed = os.path.join(config.test_exec_root, "borrowed")
    os.makedirs(borrowed, exist_ok=True)
    for header in glob.glob(f"{config.llvm_bin_dir}/../lib/clang/*/include/omp*.h"):
        shutil.copy(header, borrowed)
    # This reaches Clang's driver alone, and its own headers still come first.
    config.environment["CCC_OVERRIDE_OPTIONS"] = (
        f"# ^--end-no-unused-arguments ^-idirafter{borrowed} ^--start-no-unused-arguments"
    )


other_clang = getattr(config, "other_clang", None)
if other_clang:
    from plugin_tests import PluginTests

    config.name = f"pragmeter-clang-{other_clang}"
    config.test_format = PluginTests(execute_external=True)
    config.test_exec_root = os.path.join(config.test_exec_root, f"clang-{other_clang}")
    config.available_features.add(f"clang-{other_clang}")
    config.substitutions.append(("%main_clang", os.path.join(config.llvm_bin_dir, "clang")))
    config.unsupported = not config.other_clang_bin_dir
    if config.other_clang_bin_dir:
        config.environment["PATH"] = os.pathsep.join(
            [config.other_clang_bin_dir, config.environment["PATH"]]
        )
        borrow_omp_headers()
config.substitutions += [
    ("%clangxx", f"clang++ {checked}"),
    ("%clang", f"clang {checked}"),
    ("%cxx", cxx),
    ("%cc", cc),
    ("%check", f"python3 {config.test_source_root}/support/check.py"),
    ("%rows", f"python3 {config.test_source_root}/support/rows.py"),
    ("%build", config.build_dir),
    ("%root", config.source_dir),
]


def succeeds(*command):
    if not shutil.which(command[0], path=config.environment["PATH"]):
        return False
    return subprocess.run(command, env=config.environment, capture_output=True).returncode == 0


if config.has_papi:
    config.available_features.add("papi")
# The gcc from conda-forge has a system root of its own, and so cannot link Debian's libraries.
if config.with_mpi and not config.centre and succeeds("mpirun", "--version"):
    config.available_features.add("mpi")
    # On loopback, as root too, and with more ranks than cores.
    options = "--allow-run-as-root --oversubscribe --bind-to none --mca plm isolated --mca pml ob1"
    options += " --mca btl self,vader --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1"
    config.substitutions.append(("%mpirun", f"mpirun {options}"))
if config.with_mpi and config.centre:
    config.available_features.add("mpich")
    mpich = f"{config.centre}/mpich/bin"
    # Its wrappers run the system's compilers, and its ranks talk through shared memory alone.
    config.environment["UCX_TLS"] = "self,sm"
    config.substitutions += [
        ("%mpiexec", f"{mpich}/mpiexec -launcher fork -hosts 127.0.0.1 -localhost 127.0.0.1"),
        ("%mpich", mpich),
    ]
as_user = ["--map-current-user"] if os.geteuid() else []
if config.centre and succeeds("unshare", *as_user, "--net", "--pid", "-f", "--mount-proc", "true"):
    config.available_features.add("slurm")
    with_slurm = f"{config.test_source_root}/runtime/launchers/Inputs/with-slurm.sh"
    config.substitutions.append(("%slurm", f"{with_slurm} {config.centre}/slurm"))
if succeeds("gfortran", "--version") and os.path.exists(
    os.path.join(config.build_dir, "libexec", "pragmeter", "rewrite-fortran")
):
    config.available_features.add("fortran")
    if succeeds("flang", "--version"):
        config.available_features.add("flang")
if os.path.exists(os.path.join(config.llvm_bin_dir, os.pardir, "lib", "libomptarget.so")):
    config.available_features.add("offload")
if succeeds("ccache", "--version"):
    config.available_features.add("ccache")


def may_sample():
    """Whether the kernel gives this user a software clock, in user code only."""
    attributes = (ctypes.c_uint64 * 16)(1 | 128 << 32, 1, 0, 0, 0, 0b1100000)
    number = {"x86_64": 298, "aarch64": 241}[os.uname().machine]
    event = ctypes.CDLL(None).syscall(number, attributes, 0, -1, -1, 0)
    return event >= 0 and os.close(event) is None


if may_sample():
    config.available_features.add("sampling")


def counts(events, **settings):
    """Whether PAPI itself counts them here. A footnote would mean a substitute or a caveat."""
    if not shutil.which("pragmeter", path=config.environment["PATH"]):
        return False
    command = ["pragmeter", "doctor", events]
    done = subprocess.run(command, env={**config.environment, **settings}, capture_output=True)
    return done.returncode == 0 and b"[1]" not in done.stdout


# The folders whose tests count events add `counting_environment` to their own.
known_cpu = {
    "LD_PRELOAD": f"{config.build_dir}/test/known-cpu.so",
    "LIBPFM_ENCODE_INACTIVE": "1",
}
config.counting_environment = {}
for settings in ({}, known_cpu):
    if counts("perf::PAGE-FAULTS", **settings):
        config.available_features.add("perf-events")
        config.counting_environment = settings
        break


def gpu_answers():
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    config.available_features.add("cuda-driver")
    count = ctypes.c_int()
    return not (driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))) and count.value


if config.has_cuda and succeeds(os.path.join(config.cuda_root, "bin", "nvcc"), "--version"):
    config.available_features.add("cuda")
    config.environment["PATH"] += os.pathsep + os.path.join(config.cuda_root, "bin")
    # The same words suit nvcc, gcc and clang. With nvcc, add `-cudart none`.
    doubles = os.path.join(config.build_dir, "test", "doubles", "cuda")
    config.substitutions += [
        ("%cudadoubles", f"-L{doubles} -lcudadoubles -Xlinker -rpath -Xlinker {doubles}"),
        ("%cuda", config.cuda_root),
    ]
    if gpu_answers():
        config.available_features.add("gpu")

if other_clang:
    # Clang 19 cannot compile CUDA 13's headers, and the libomptarget found above is not its own.
    # Fortran does not depend on Clang.
    config.available_features -= {"cuda", "gpu", "offload", "fortran", "flang"}
