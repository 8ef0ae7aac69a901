#!/usr/bin/env python3
"""An undamaged report comes back unchanged with --numbers=keep, under each of a tool's options."""

import os
import re
import sys
from functools import partial

from harness import command_line, in_parallel, keep_miss, mend, run, skip
from programs import built, require, under_gprof, under_valgrind

# F stands for a function of the program, and SOURCE for its source file.
GPROF = [
    "", "-p", "-q", "-P", "-Q", "-z", "-c", "-z -c", "-l", "-l -p", "-a", "-D", "-L", "-m 100",
    "--no-demangle", "--inline-file-names", "-pF", "-qF", "-PF -q", "-QF -p", "-e F", "-E F",
    "-f F", "-F F", "-nF", "-NF", "-k main/F", "-w 40", "-w 200",
]
FUNCTIONS = {"sums": "fibonacci", "grid": "_ZN4MaskmmEv", "heat": "energy_"}
SOURCES = {"sums": "sums.c", "grid": "grid.cpp", "heat": "heat.f90"}
SHARED = ["", "--show=Ir", "--show=Dr,Ir", "--sort=Dw,Ir", "--context=0", "--context=100"]
PERL = [*SHARED, "--auto=no", "--show-percs=no", "--auto=no SOURCE", "--include=."]
CALLGRIND_ANNOTATE = [
    *PERL, "--threshold=70", "--auto=no --threshold=100", "--auto=no --sort=Ir:90,Dr:80",
    "--inclusive=yes", "--tree=caller", "--tree=calling", "--tree=both --inclusive=yes",
]
CG_ANNOTATE = [*PERL, "--threshold=5", "--auto=no --threshold=0", "DIFF"]
CG_ANNOTATE_NEW = [
    *SHARED, "--no-annotate", "--no-show-percs", "--threshold=5", "--no-annotate --threshold=0",
    "--mod-funcname=s/i/I/", "OTHER", "--diff OTHER",
]


def expand(options, **words):
    for word, value in words.items():
        options = re.sub(rf"(?<!-){word}\b", str(value), options)
    return options.split()


def compare(arguments, title, report, want):
    done = mend(arguments.profmend, report, "--numbers=keep")
    if done.stdout == want.encode():
        return True
    print(f"changed: {title}")
    keep_miss(arguments.keep, re.sub(r"[^\w=.-]", "_", title), report, want, done)
    return False


def figures(report):
    """Each call graph line's words. -T prints the same lines with other spacing."""
    graph = (line for line in report.split("\n") if re.search(r"^(\[| {7}).*\[\d+\]$", line))
    return [line.split() for line in graph]


def traditional_becomes_gnu(arguments, gprof):
    done = mend(arguments.profmend, gprof("-T"), "--numbers=keep")
    got = done.stdout.decode()
    same = "index % time" in got and figures(got) == figures(gprof("-b", "--no-demangle"))
    if not same:
        print("changed: gprof -T")
    return same


def check_gprof(arguments, folder, program):
    data = under_gprof(folder, program, 10000)

    def gprof(*options):
        return run("gprof", *options, program, data, cwd=folder)

    results = [traditional_becomes_gnu(arguments, gprof)]
    for line in GPROF:
        options = expand(line, F=FUNCTIONS[program])
        want = gprof("-b", *options)
        results.append(compare(arguments, f"gprof -b {line} {program}", want, want))
        results.append(compare(arguments, f"gprof {line} {program}", gprof(*options), want))
    return results


def check_annotator(annotator, tool, option_lines, arguments, folder, program):
    data = under_valgrind(folder, tool, ["--cache-sim=yes"], [f"./{program}", "20"])
    words = {"SOURCE": SOURCES[program]}
    if tool == "cachegrind":
        words["OTHER"] = under_valgrind(folder, tool, ["--cache-sim=yes"], [f"./{program}", "30"])
    results = []
    for line in option_lines:
        options = expand(line, **words)
        command = [*(o for o in options if o[0] == "-"), data, *(o for o in options if o[0] != "-")]
        if line == "DIFF":
            command = [f"{program}.diff"]
            (folder / command[0]).write_text(run("cg_diff", words["OTHER"], data, cwd=folder))
        report = run(annotator, *command, cwd=folder)
        results.append(compare(arguments, f"{arguments.tool} {line} {program}", report, report))
    return results


def checker(tool):
    if tool == "cg_annotate_new":
        annotator = os.environ.get("CG_ANNOTATE_NEW")
        if not annotator:
            skip("CG_ANNOTATE_NEW does not name the cg_annotate of valgrind 3.21 or later")
        return partial(check_annotator, annotator, "cachegrind", CG_ANNOTATE_NEW)
    require(tool)
    if tool == "gprof":
        return check_gprof
    if tool == "callgrind_annotate":
        return partial(check_annotator, tool, "callgrind", CALLGRIND_ANNOTATE)
    is_new = "--no-annotate" in run("sh", "-c", "cg_annotate --help 2>&1 || true")
    return partial(check_annotator, tool, "cachegrind", CG_ANNOTATE_NEW if is_new else CG_ANNOTATE)


def main():
    parser = command_line(__doc__)
    tools = ["gprof", "callgrind_annotate", "cg_annotate", "cg_annotate_new"]
    parser.add_argument("tool", choices=tools)
    arguments = parser.parse_args()
    check = checker(arguments.tool)
    with built(*(["-pg"] if arguments.tool == "gprof" else [])) as (folder, programs):
        results = sum(in_parallel(partial(check, arguments, folder), programs), [])
    print(f"{arguments.tool}: {sum(results)} of {len(results)} reports come back unchanged")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
