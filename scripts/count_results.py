"""Adds up logs in the form of Meson's testlog.json, and fails if a test did or a log is missing."""

import json
import sys
from collections import Counter
from pathlib import Path

OUTCOMES = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def main(logs: list[Path]) -> int:
    counts: Counter[str] = Counter()
    for log in logs:
        if not log.exists():
            print(f"failed: no test ran for {log}")
            counts["failed"] += 1
            continue
        for line in log.read_bytes().splitlines():
            test = json.loads(line)
            outcome = OUTCOMES.get(test["result"], "failed")
            counts[outcome] += 1
            if outcome != "passed":
                print(f"{outcome}: {test['name']}")
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
