"""What the MPI layer adds to a call, and to a ping-pong in shared memory. Needs Open MPI."""

import shutil
from statistics import median
from typing import Iterator

import harness
from harness import Context, Result

LAUNCH = ("mpirun --allow-run-as-root --oversubscribe --mca plm isolated --mca pml ob1 "
          "--mca btl self,vader --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 0").split()


def run(context: Context) -> Iterator[Result]:
    if not shutil.which("ompi_info"):
        return
    flags = harness.run(["mpicc", "--showme"]).split()[1:]
    program = context.compile("messages", context.flag, *flags)

    def times(ranks: int) -> dict[str, tuple[float, float]]:
        output = harness.run(["timeout", "60", *LAUNCH, "-n", str(ranks), program],
                             {"PRAGMETER_OUTPUT": "off", "PRAGMETER_REPORT": "off"})
        lines = map(str.split, output.splitlines())
        return {name: (float(through), float(past)) for name, through, past in lines}

    alone = [times(1) for _ in range(3)]
    for case, name, calls in [
        ("MPI_Allreduce", "reduce", 1),
        ("MPI_Send and MPI_Recv", "blocking", 2),
        ("MPI_Irecv, MPI_Isend and MPI_Waitall", "immediate", 3),
    ]:
        added = median(taken[name][0] - taken[name][1] for taken in alone) / calls
        yield Result(f"Added to each call: {case}", added, "ns", target=60)
    pairs = sorted((times(2)["pingPong"] for _ in range(3)), key=lambda pair: pair[0] / pair[1])
    through, past = pairs[1]
    yield Result("8-byte ping-pong, there and back", through, "ns", past, "plain MPI", 1.10)
