#!/usr/bin/env python3
"""Changes one digit of a number, or deletes one line, anywhere in a full gprof report.

The outcome must be the original, a warning, or a report that gprof could itself have printed, and
a correct value must never be changed to fit the wrong one.
"""

import random
import re
import sys
from collections import Counter
from functools import partial

from harness import command_line, content, in_parallel, keep_miss, mend
from originals import originals
from plausible import objection

NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?!\w)")
FAILURES = ["silently impossible", "correct value changed", "crashed"]
OUTCOMES = ["original", "warning", "plausible", *FAILURES]


def change_digit(report, rng):
    number = rng.choice(list(NUMBER.finditer(report)))
    at = rng.choice([at for at in range(*number.span()) if report[at] != "."])
    digit = rng.choice([digit for digit in "0123456789" if digit != report[at]])
    return report[:at] + digit + report[at + 1:]


def delete_line(report, rng):
    lines = report.split("\n")
    del lines[rng.randrange(len(lines) - 1)]
    return "\n".join(lines)


def rows(text):
    """Each line as its words and its numbers. "[7]" may rightly become "(7)"."""
    lines = (line.translate(str.maketrans("()", "[]")) for line in content(text))
    return Counter((NUMBER.sub("#", line), tuple(NUMBER.findall(line))) for line in lines)


def changes_correct_value(original, paste, got):
    original, paste, got = rows(original), rows(paste), rows(got)
    invented, lost = got - original - paste, paste - got
    for words, pasted in lost:
        # Of the damaged line, only the numbers that it shares with the true line are correct.
        is_damaged = (words, pasted) in paste - original
        true = next(iter(original - paste))[1] if is_damaged else pasted
        for numbers in (numbers for other, numbers in invented if other == words):
            if any(a == b != c for a, b, c in zip(true, pasted, numbers)):
                return True
    return False


def outcome(original, paste, done):
    got = done.stdout.decode()
    if done.returncode != 0:
        return "crashed"
    if got == original:
        return "original"
    if changes_correct_value(original, paste, got):
        return "correct value changed"
    if done.stderr:
        return "warning"
    return "silently impossible" if objection(got) else "plausible"


def trial(arguments, error, job):
    report, number = job
    label = f"{error.__name__}-{report.label}-{number}"
    paste = error(report.canonical, random.Random(label))
    done = mend(arguments.profmend, paste)
    result = outcome(report.canonical, paste, done)
    if result in FAILURES:
        print(f"{label}: {result} ({objection(done.stdout.decode())})")
        keep_miss(arguments.keep, label, paste, report.canonical, done)
    return result


def main():
    parser = command_line(__doc__, count=20)
    parser.add_argument("--trials", type=int, default=10, help="of each error, for each report")
    arguments = parser.parse_args()
    reports = originals(arguments.seed, arguments.count, tools=["gprof"], sizes=(4, 9, 20, 45))
    # Where no call was recorded, gprof prints no call graph.
    reports = [report for report in reports if "Call graph" in report.canonical]
    for report in reports:
        assert not objection(report.canonical), (report.label, objection(report.canonical))
    jobs = [(report, number) for report in reports for number in range(arguments.trials)]
    failures = 0
    for error in (change_digit, delete_line):
        results = Counter(in_parallel(partial(trial, arguments, error), jobs))
        shares = (f"{name} {results[name]} ({results[name] / len(jobs):.1%})" for name in OUTCOMES)
        print(f"{error.__name__}, {len(jobs)} trials: {', '.join(shares)}")
        failures += sum(results[name] for name in FAILURES)
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
