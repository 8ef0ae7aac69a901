#!/usr/bin/env python3
"""Ordinary text holds no profile, and a paste that is buried in it gives what it gives alone."""

import json
import random
import sys

import damage
import pages
from editing import KINDS as EDITS
from harness import command_line, run
from originals import originals
from tables import runs

# These pages are nothing but tables of numbers, and a layer guessed on one can reach the paste.
MOST_CHANGED = 0.01


def digests(profmend, texts):
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    records = run(profmend, "-q", "--jsonl", stdin=lines).split("\n")[:-1]
    return [json.loads(record)["profmend"]["digests"] for record in records]


def pastes(seed, count, rng):
    kinds = damage.AUTHORS + damage.CARRIERS + damage.SITES + damage.STACKS
    for original in originals(seed, count):
        for kind in kinds:
            paste = kind(original.canonical, rng)
            if isinstance(paste, str):
                yield kind.__name__, paste
    for _, before, after in runs(seed, count):
        for name, edit in EDITS.items():
            post = edit(before, after, rng)
            if post and isinstance(post.text, str):
                yield name, post.text


def report(arguments, title, count, misses):
    print(f"{title}: {len(misses)} of {count}", *sorted({name for name, _ in misses}))
    for number, (name, text) in enumerate(misses if arguments.keep else []):
        arguments.keep.mkdir(parents=True, exist_ok=True)
        (arguments.keep / f"{name}-{number}.paste").write_text(text)
    return len(misses)


def changed_share(arguments, title, alone, buried):
    wanted, got = (digests(arguments.profmend, (text for _, text in texts))
                   for texts in (alone, buried))
    assert any(wanted)
    misses = [case for case, a, b in zip(buried, wanted, got) if a != b]
    return report(arguments, title, len(alone), misses) / len(alone)


def as_strings(posts):
    return [(f"{name}-as-string", json.dumps(text)) for name, text in posts]


def main():
    arguments = command_line(__doc__, count=3).parse_args()
    rng = random.Random(arguments.seed)
    others = [(kind.__name__, kind(rng)) for kind in pages.KINDS * 10 * arguments.count]
    found = digests(arguments.profmend, (text for _, text in others))
    false = report(arguments, "false finds", len(others),
                   [other for other, profiles in zip(others, found) if profiles])

    alone = list(pastes(arguments.seed, arguments.count, rng))
    buried = [(name, f"{pages.page(rng)}\nHere is mine.\n\n{text}\n\nAny idea?\n\n"
               + pages.page(rng)) for name, text in alone]
    changed = [changed_share(arguments, "changed by the page", alone, buried),
               changed_share(arguments, "changed by a page on one line", as_strings(alone),
                             as_strings(buried))]
    return false > 0 or max(changed) > MOST_CHANGED


if __name__ == "__main__":
    sys.exit(main())
