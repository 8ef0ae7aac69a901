#!/usr/bin/env python3
"""Does one odd cell ever cost a table a row, or give a function another cell's number?

Each post is the top of a real table, retyped or as printed, with one cell changed. Fails if a
number is wrong, if a row is gone with no warning, or if a mere comment keeps a row from being read.
"""

import json
import random
import sys
from collections import Counter
from functools import partial

from edits import value
from harness import command_line, in_parallel, keep_miss, mend
from programs import require
from tables import runs

ROWS = 5
# These leave the number as it was, wherever the row is.
ASIDES = ["{} (!)", "{} (+3%)", "{} (was 9)", "{} (why?)", "{} ⚠️", "{} ←", "{} ± 0.01"]
# These take a border or a gap on each side of the cell.
MARKS = ["{}*", "{}[1]", "{}²", "about {}", "≈ {}", "{} (3 runs)"]
# These leave no number to be read.
LOSSES = ["", "n/a", "inlined", "<{}", "{}+", "2 x {}", "{} to 9.99", "{} млн"]
TITLES = {
    "gprof": {"name": "Function", "cost": "Self (s)", "share": "% time", "calls": "Calls"},
    "callgrind": {"name": "Function", "cost": "Ir", "share": "%"},
}


def aligned(lines):
    widths = [max(map(len, column)) for column in zip(*lines)]
    return ["   ".join(map(str.ljust, line, widths)).rstrip() for line in lines]


def markdown(lines):
    rows = [f"| {' | '.join(line)} |" for line in lines]
    return [rows[0], "|---" * len(lines[0]) + "|", *rows[1:]]


def tabbed(lines):
    return ["\t".join(line) for line in lines]


def retyped(table, rng, edit, at):
    tool = "gprof" if table.tool == "gprof" else "callgrind"
    keys = [key for key in TITLES[tool] if key != "share" or table.rows[0].percent]
    rng.shuffle(keys)
    cells = [dict(name=row.name, cost=row.costs[0], share=f"{row.percent}%", calls=row.calls)
             for row in table.rows]
    odd = rng.choice([key for key in keys if key != "name" and cells[at][key]])
    cells[at][odd] = edit.format(cells[at][odd])
    lines = [[line[key] for key in keys] for line in [TITLES[tool], *cells]]
    return [f"From {tool}:", "", *rng.choice([aligned, markdown, tabbed])(lines)]


def printed(table, rng, edit, at):
    lines = [row.line for row in table.rows]
    row = table.rows[at]
    cell = rng.choice([cell for cell in (*row.costs, row.calls) if cell])
    lines[at] = f" {lines[at]}".replace(f" {cell} ", f" {edit.format(cell)} ", 1)[1:]
    return [*table.titles, *lines]


KINDS = {
    "aside in a printed row": (printed, ASIDES),
    "aside in a retyped row": (retyped, ASIDES),
    "mark in a retyped row": (retyped, MARKS),
    "loss in a retyped row": (retyped, LOSSES),
}


def fault_of(rows, record, may_lose):
    found = {f["name"]: f for profile in record["profiles"] for f in profile["functions"]}
    warned = any(entry["level"] == "warning" for entry in record["journal"])
    for row in rows:
        function = found.pop(row.name, None)
        if function is None and not (may_lose and warned):
            return f"lost: {row.name}"
        pairs = zip((function["costs"][0], function["calls"]) if function else (),
                    map(value, (row.costs[0], row.calls)))
        if any(got != wanted and not (may_lose and got is None) for got, wanted in pairs):
            return f"wrong: {row.name}"
    return f"invented: {list(found)}" if found else None


def try_table(arguments, kind, run):
    name, table, _ = run
    table = table.top(ROWS)
    layout, edits = KINDS[kind]
    tally = Counter()
    if len({row.name for row in table.rows}) < ROWS:
        return tally
    for index, edit in enumerate(edits):
        rng = random.Random(f"{kind}/{name}/{index}")
        # A line with a name alone is no row, and above or under a table it may be anything.
        at = rng.randrange(ROWS) if "{}" in edit else rng.randrange(1, ROWS - 1)
        post = "\n".join(layout(table, rng, edit, at)) + "\n"
        done = mend(arguments.profmend, post, "--to=json")
        fault = fault_of(table.rows, json.loads(done.stdout), may_lose=edits is LOSSES)
        if fault:
            keep_miss(arguments.keep, f"{kind.replace(' ', '-')}-{name}-{index}", post, fault, done)
        tally[fault.partition(":")[0] if fault else "right"] += 1
    return tally


def main():
    arguments = command_line(__doc__, count=12).parse_args()
    require("gprof", "callgrind_annotate")
    tables, holds = runs(arguments.seed, arguments.count), True
    for kind in KINDS:
        tally = sum(in_parallel(partial(try_table, arguments, kind), tables), Counter())
        print(f"{kind:24}", ", ".join(f"{key} {tally[key]}" for key in sorted(tally)))
        holds &= set(tally) == {"right"}
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
