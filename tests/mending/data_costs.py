#!/usr/bin/env python3
"""The costs by function that profmend reads from a data file equal callgrind_annotate's."""

import re
import sys
from collections import Counter
from functools import partial

from harness import command_line, in_parallel, record, run
from programs import built, require, under_valgrind

RECORDINGS = [
    ("callgrind", []),
    ("callgrind", ["--compress-strings=no", "--compress-pos=no"]),
    ("callgrind", ["--dump-instr=yes", "--collect-jumps=yes", "--cache-sim=yes"]),
    ("callgrind", ["--separate-callers=2"]),
    ("cachegrind", []),
]


def annotated_costs(folder, data):
    """By name alone, since the script gives inlined code a row for each file."""
    options = ["--auto=no", "--threshold=100", "--show-percs=no", "--show=Ir"]
    table = run("callgrind_annotate", *options, data, cwd=folder).partition("file:function")[2]
    costs = Counter()
    for cost, name in re.findall(r"(?m)^ *([\d,]+)  [^:]*:(.*?)(?: \[(?:/.*|\?\?\?)\])?$", table):
        costs[name] += int(cost.replace(",", ""))
    return +costs


def own_costs(profmend, data):
    costs = Counter()
    for profile in record(profmend, data.read_bytes())["profiles"]:
        for function in profile["functions"]:
            costs[function["name"]] += function["self"] or 0
    return +costs


def check(profmend, folder, job):
    program, (tool, options) = job
    data = under_valgrind(folder, tool, options, [f"./{program}", "5"])
    theirs, ours = annotated_costs(folder, data), own_costs(profmend, folder / data)
    wrong = [name for name in theirs | ours if theirs[name] != ours[name]]
    print(f"{program} {tool} {' '.join(options)}: {len(theirs)} functions, {len(wrong)} differ")
    for name in wrong[:5]:
        print(f"  {name}: {ours[name]}, not {theirs[name]}")
    return len(theirs) > 0 and not wrong


def main():
    arguments = command_line(__doc__).parse_args()
    require("callgrind_annotate")
    with built() as (folder, programs):
        jobs = [(program, recording) for program in programs for recording in RECORDINGS]
        return not all(in_parallel(partial(check, arguments.profmend, folder), jobs))


if __name__ == "__main__":
    sys.exit(main())
