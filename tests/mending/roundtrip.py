#!/usr/bin/env python3
"""How often does profmend give back, byte for byte, a report that was damaged in a known way?

Fails if a result is silently wrong or a run crashes, if an untouched report draws a warning, or if
a group's share of exact results is under its floor.
"""

import random
import sys
from collections import Counter
from functools import partial

import damage
from harness import command_line, content, in_parallel, keep_miss, mend, skip
from originals import originals


def random_stack(text, rng):
    """Stands for a stack that is drawn anew for each case."""


# Each group's kinds, and the share of exact results that it must reach.
GROUPS = {
    "single": (damage.AUTHORS + damage.CARRIERS + damage.SITES + damage.OTHERS, 0.98),
    "lossy": (damage.LOSSY, 0.9),
    "stacks": (damage.STACKS, 0.95),
    "programs": (damage.PROGRAMS, 0.9),
    "random": ([random_stack] * 8, 0.9),
}


def try_case(arguments, number, kind, original):
    rng = random.Random(f"{kind.__name__}/{number if kind is random_stack else 0}/{original.label}")
    if kind is random_stack:
        kind = damage.random_stack(rng)
    paste = kind(rng.choice([original.canonical, original.as_run]), rng)
    if paste is None:
        return Counter()
    done = mend(arguments.profmend, paste)
    exact = done.stdout == original.canonical.encode()
    right = content(done.stdout.decode()) == content(original.canonical)
    tally = Counter(
        cases=1,
        exact=exact,
        silent=(not right or damage.must_warn(kind)) and not done.stderr,
        needless=exact and bool(done.stderr) and not damage.may_warn(kind),
        crashed=done.returncode not in (0, 1),
    )
    if not exact or tally["silent"] or tally["needless"]:
        name = f"{'silent-' if tally['silent'] else ''}{kind.__name__}-{original.label}"
        keep_miss(arguments.keep, name, paste, original.canonical, done)
    return tally


def show(name, tally):
    share = 100 * tally["exact"] / max(tally["cases"], 1)
    print(f"{name:42} exact {tally['exact']}/{tally['cases']} ({share:.1f}%), silently wrong "
          f"{tally['silent']}, needless warnings {tally['needless']}, crashed {tally['crashed']}",
          flush=True)


def run_group(arguments, group, reports):
    kinds, floor = GROUPS[group]
    total, alarmed = Counter(), False
    for number, kind in enumerate(kinds):
        tally = sum(in_parallel(partial(try_case, arguments, number, kind), reports), Counter())
        show(f"  {kind.__name__}", tally)
        alarmed |= kind is damage.untouched and tally["needless"] > 0
        total += tally
    show(group, total)
    harmless = not (total["silent"] or total["crashed"] or alarmed)
    return harmless and total["exact"] >= floor * total["cases"] > 0


def main():
    parser = command_line(__doc__, count=12)
    parser.add_argument("--group", action="append", choices=GROUPS, help="default: all")
    arguments = parser.parse_args()
    groups = arguments.group or list(GROUPS)
    missing = [k.__name__ for g in groups for k in GROUPS[g][0] if not damage.is_available(k)]
    if missing:
        skip(f"not installed: {', '.join(missing)}")
    reports = originals(arguments.seed, arguments.count)
    return not all([run_group(arguments, group, reports) for group in groups])


if __name__ == "__main__":
    sys.exit(main())
