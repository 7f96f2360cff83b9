"""Runs an arm64 program in a guest that has an emulated PMU, as an ordinary user.

    guest.py CROSS-BUILD [OPTION...] PROGRAM [ARGUMENT...]

It behaves like the program itself: settings go in, and output, status and profiles come back. The
files PROGRAM.so and PROGRAM.csv go along.
"""

import argparse
import base64
import glob
import io
import os
import shlex
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

TOOLCHAIN = "/usr/aarch64-linux-gnu/lib"
NEEDED = "ld-linux-aarch64 libc libdl libpthread libm libgcc_s libgomp libgfortran".split()
SETTINGS = ("PRAGMETER", "CSCSPERF_", "OMP_", "PAPI_")
SECONDS = 240
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc && mount -t sysfs sys /sys && mount -t devtmpfs dev /dev
mount -t tmpfs tmp /result && cd /result
su user -c 'sh /job' >stdout 2>stderr
echo $? >status
dmesg -n 1
echo "<result>$(tar cz . | base64)</result>"
poweroff -f
"""


def parse():
    parser = argparse.ArgumentParser()
    parser.add_argument("build")
    parser.add_argument("--cpu", default="cortex-a57")
    parser.add_argument("--paranoid", default="2")
    parser.add_argument("--no-icount", action="store_true", help="instructions then stay 0")
    return parser.parse_known_args()


def lay_out(root, options, command):
    def add(source, place):
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).symlink_to(os.path.realpath(source))

    build = options.build
    libraries = [file for name in NEEDED for file in glob.glob(f"{TOOLCHAIN}/{name}.so.?")]
    for name in ["libpapi.so.7.0", "libpfm.so.4", "libomp.so.5"]:
        libraries.append(f"{build}/guest/usr/lib/aarch64-linux-gnu/{name}")
    for library in [*libraries, f"{build}/lib/libpragmeter.so.1"]:
        add(library, f"lib/{os.path.basename(library)}")
    for name in ["keeper", "report.so"]:
        add(f"{build}/lib/pragmeter/{name}", f"lib/pragmeter/{name}")
    # Programs name these by their paths.
    own = filter(os.path.exists, [command[0] + suffix for suffix in ("", ".so", ".csv")])
    for file in [f"{build}/lib/pragmeter/libpapi_wrap.so.1", *own]:
        add(file, os.path.abspath(file).lstrip("/"))
    add(f"{build}/guest/bin/busybox", "bin/busybox")
    for directory in ["proc", "sys", "dev", "etc", "result"]:
        (root / directory).mkdir(exist_ok=True)

    settings = {name: value for name, value in os.environ.items() if name.startswith(SETTINGS)}
    if "PRAGMETER_OUTPUT" in settings:
        settings["PRAGMETER_OUTPUT"] = "/result/profiles"
    words = ["env", *(f"{name}={value}" for name, value in settings.items())]
    (root / "job").write_text(shlex.join([*words, os.path.abspath(command[0]), *command[1:]]))
    (root / "etc/passwd").write_text("user:x:1000:1000::/result:/bin/sh\n")
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)


def boot(initrd, options):
    # With -icount, time is counted in instructions, so counts are exact and the same in every run.
    icount = [] if options.no_icount else ["-icount", "shift=1,sleep=off"]
    paranoid = f"sysctl.kernel.perf_event_paranoid={options.paranoid}"
    console = subprocess.run(
        ["qemu-system-aarch64", "-M", "virt", "-cpu", options.cpu, "-smp", "1", "-m", "256",
         *icount, "-nic", "none", "-display", "none", "-monitor", "none", "-serial", "stdio",
         "-no-reboot", "-kernel", *glob.glob(f"{options.build}/guest/boot/vmlinuz-*"),
         "-initrd", initrd, "-append", f"console=ttyAMA0 quiet panic=-1 {paranoid}"],
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=SECONDS, check=True,
    ).stdout.decode(errors="replace")
    if "</result>" not in console:
        sys.exit(f"{console}\nthe guest ended before its program did")
    return base64.b64decode(console.split("<result>")[1].split("</result>")[0])


def main():
    options, command = parse()
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as scratch:
        root, initrd = Path(scratch, "root"), f"{scratch}/initrd"
        lay_out(root, options, command)
        names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        subprocess.run(["cpio", "--quiet", "-o", "-L", "-H", "newc", "-R", "0:0", "-O", initrd],
                       input=names, text=True, cwd=root, check=True)
        archive = tarfile.open(fileobj=io.BytesIO(boot(initrd, options)))
    files = {os.path.normpath(m.name): archive.extractfile(m).read() for m in archive if m.isfile()}
    for name, content in files.items():
        if name.startswith("profiles/"):
            os.makedirs(os.environ["PRAGMETER_OUTPUT"], exist_ok=True)
            Path(os.environ["PRAGMETER_OUTPUT"], os.path.basename(name)).write_bytes(content)
    sys.stdout.buffer.write(files["stdout"])
    sys.stdout.flush()
    sys.stderr.buffer.write(files["stderr"])
    sys.exit(int(files["status"]))


if __name__ == "__main__":
    main()
