"""Prints a Fortran program of random nested control flow that counts its own regions.

    random_fortran.py SEED free|fixed

The program prints CHECK lines, which its own report must then satisfy.
"""

import random
import sys

random.seed(int(sys.argv[1]))
fixed = sys.argv[2] == "fixed"
lines = []
paths = []
labels = iter(range(10, 99999))


def emit(text, label=""):
    if not fixed and not label and lines and lines[-1].endswith("+ 1") and len(lines[-1]) < 60:
        lines[-1] += f"; {text}"
    else:
        lines.append(f"{label:<5} {text}")


def new_region(path):
    paths.append(f"{path}/r{len(paths) + 1}")
    return len(paths), paths[-1]


def jump(targets, loops):
    label, other = random.choice(targets), random.choice(targets)
    choices = [
        f"goto {label}",
        f"goto ({label}, {other}), pick(3)",
        f"if (pick(3) - 2) {label}, {other}, {label}",
        f"read (blank, *, end={label}) unread",
        f"call leave(pick(3) - 1, *{label}, *{other})",
        "return",
    ]
    choices += [f"{verb} {loop}" for loop in loops for verb in ("exit", "cycle")]
    emit(f"if (pick(5) == 1) {random.choice(choices)}")


def loop(depth, path, targets, loops):
    number, inner = new_region(path)
    emit(f"calls({number}) = calls({number}) + 1")
    lines.append(f"!$meter region('r{number}')")
    step = f"turns({number}) = turns({number}) + 1"
    if random.random() < 0.5:
        emit(f"l{number}: do i{number} = 2, pick(4)")
        emit(step)
        block(depth + 1, inner, targets, [*loops, f"l{number}"])
        emit(f"end do l{number}")
    else:
        end = next(labels)
        emit(f"do {end} i{number} = 2, pick(4)")
        emit(step)
        block(depth + 1, inner, [*targets, end], loops)
        ending = random.choice(["continue", "end do", "if (pick(9) == 1) k = k + 1"])
        emit(ending, end)
        if ending != "end do":
            lines.append("!")


def span(depth, path, targets, loops):
    number, inner = new_region(path)
    lines.append(f"!$meter begin('r{number}')")
    emit(f"calls({number}) = calls({number}) + 1")
    emit(f"turns({number}) = -1")
    block(depth + 1, inner, targets, loops)
    lines.append("!$meter end")


def block(depth, path, targets, loops):
    end = next(labels)
    for _ in range(random.randint(1, 3) if depth else 12):
        if depth < 4 and random.random() < (0.6 if depth else 1):
            random.choice([loop, span])(depth, path, [*targets, end], loops)
        else:
            jump([*targets, end], loops)
    emit("continue", end)


block(0, "work", [], [])
counts = f"      common calls({len(paths)}), turns({len(paths)})\n      integer calls, turns, pick"
print(f"""\
!$meter region
      subroutine work
{counts}
      character blank
      blank = ' '
      k = 0""", *lines, f"""\
      end
      subroutine leave(k, *, *)
      return k
      end
      integer function pick(n)
      integer state
      data state /1/
      state = mod(state * 75 + 74, 65537)
      pick = mod(state / 7, n) + 1
      end
      subroutine expect(i, path)
{counts}
      character(*) path
      if (calls(i) == 0) return
      if (turns(i) < 0) print 1, path, calls(i)
      if (turns(i) >= 0) print 2, path, calls(i), turns(i)
1     format ('CHECK-DAG: ', a, ' calls=', i0, ' iterations=null')
2     format ('CHECK-DAG: ', a, ' calls=', i0, ' iterations=', i0)
      end
      program main
{counts}
      calls = 0
      turns = 0
      do i = 1, 3000
        call work
      end do
      print '(a)', 'CHECK-DAG: work calls=3000 iterations=null'""", sep="\n")
for index, name in enumerate(paths, 1):
    print(f"      call expect({index}, '{name}')")
print("      end")
