"""Prints a C program of random nested loops, branches, jumps and calls, for a seed."""

import random
import sys

random.seed(int(sys.argv[1]))


def statement(depth, variables, callees):
    at = " + ".join(random.sample(variables, random.randint(1, min(2, len(variables)))))
    test = f"flag[{at}] > {random.randint(0, 3)}"
    choices = [
        f"x[{at}] = y[{at}] * 0.5 + 1;",
        f"f[{at}] += 0.25f * g[{at} + 1];",
        f"if ({test}) y[{at}] = x[{at}] / 3;",
        f"total += {test} ? x[{at}] * 0.125 : 1;",
        f"x[{at}] = sin(y[{at}]);",
        f"memset(flag + 300, 0, {variables[-1]});",
    ]
    if callees:
        choices.append(f"if ({test}) {random.choice(callees)}(3);")
    if len(variables) > 1:
        jump = random.choice(["break", "continue", "return"])
        choices.append(f"if (flag[{at}] == 4 && {variables[-1]} > 2) {jump};")
    if depth == 0 or random.random() < 0.4:
        return random.choice(choices)
    i = f"i{depth}"
    head = random.choice([
        f"for (int {i} = 0; {i} < n; {i}++)",
        f"for (int {i} = {variables[-1]}; {i} >= 0; {i} -= 3)",
        f"for (int {i} = 1; {i} < {variables[-1]}; {i} *= 2)",
        f"for (int {i} = 0; {i} < 19; {i}++)",
    ])
    body = (statement(depth - 1, [*variables, i], callees) for _ in range(random.randint(1, 3)))
    return f"{head} {{\n" + "\n".join(body) + "\n}"


print("#include <math.h>\n#include <stdio.h>\n#include <string.h>")
print("double x[400], y[400], total;\nfloat f[400], g[400];")
print("char flag[400];\nvolatile int size = 37;")
names = [f"kernel{number}" for number in range(12)]
for number, name in enumerate(names):
    body = "\n".join(statement(3, ["n"], names[:min(number, 2)]) for _ in range(2))
    print(f"{random.choice(['static', ''])} void {name}(int n) {{\n{body}\n}}")
print("int main(void) {\nfor (int i = 0; i < 300; i++) flag[i] = i * i % 5, y[i] = g[i] = i;")
for name in names:
    print(f'#pragma meter region("{name}")\n{name}(size);')
print("for (int i = 0; i < 400; i++) total += x[i] + y[i] + f[i];")
print('printf("%a\\n", total);\n}')
