"""Folders, archives, --out-dir, --resume and --stats."""

import csv
import fcntl
import gzip
import io
import json
import lzma
import os
import shutil
import subprocess
import tarfile
import time
import unittest

from support import (
    MISTYPED, PARTIAL, PASTE, PROSE, REPORT, CommandTest, json_lines, numbered, records, tar_of,
    zip_of,
)


def link(name, target, kind):
    info = tarfile.TarInfo(name)
    info.type, info.linkname = kind, target
    return info


class Inputs(CommandTest):
    def sources(self, *arguments, **options):
        output = self.mend("-tjson", *arguments, **options)[0]
        return [(record["source"], record["status"]) for record in records(output)]

    def test_compression_is_known_by_content(self):
        for pack in gzip.compress, lzma.compress:
            self.assertEqual(self.mend(stdin=pack(PASTE.encode())), (REPORT, ""))

    def test_folders_are_walked_in_byte_order(self):
        for name in "b", "a/z", "B", "é", "a/.y":
            self.put("in/" + name, PASTE)
        os.symlink("b", self.folder / "in/file-link")
        os.symlink(".", self.folder / "in/loop")
        os.symlink("gone", self.folder / "in/dangling")
        os.mkfifo(self.folder / "in/pipe")
        names = ["B", "a/.y", "a/z", "b", "file-link", "é"]
        self.assertEqual(self.sources("in/"), [("in/" + name, "repaired") for name in names])

    def test_archives_nest_up_to_a_limit(self):
        inner = zip_of([("d/", ""), ("d/a", PASTE), ("empty", ""), ("b.gz", gzip.compress(b"hi"))])
        self.put("x.tgz", tar_of([("./in.zip", inner), ("c", REPORT)], "w:gz"))
        self.assertEqual(self.sources("x.tgz"), [
            ("x.tgz/in.zip/d/a", "repaired"), ("x.tgz/in.zip/empty", "none"),
            ("x.tgz/in.zip/b.gz", "none"), ("x.tgz/c", "clean")])
        output, messages = self.mend("--max-depth=1", "x.tgz", status=2)
        self.assertEqual(output, REPORT)
        self.assertRegex(messages, "x.tgz/in.zip: error: .*--max-depth")

    def test_json_lines_in_an_archive(self):
        text = json_lines(900)
        packed = tar_of([("a.jsonl.gz", gzip.compress(text.encode()))])
        self.assertTrue(self.mend(stdin=packed)[0] == self.mend("--jsonl", stdin=text)[0])

    def test_bad_documents_do_not_fail_a_batch(self):
        names = self.put("prose", PROSE), self.put("large", PASTE * 9)
        self.assertEqual(self.sources("--max-size=1K", *names),
                         [("prose", "none"), ("large", "error")])
        self.assertEqual(self.sources("--drop-empty", "prose", "prose"), [])

    def test_a_missing_file_fails_at_the_end(self):
        output, messages = self.mend("missing", self.put("a", PASTE), status=2)
        self.assertEqual(output, REPORT)
        self.assertEqual(messages, "missing: error: No such file or directory\n"
                                   "profmend: 1 document: 1 repaired; 1 input failed\n")

    def test_fragments_stay_apart(self):
        rows = ["".join(numbered(n)[1].splitlines(True)[5:]) for n in (1, 2)]
        output = self.mend(self.put("a", rows[0]), self.put("b", rows[1]))[0]
        self.assertEqual(len(json.loads(self.mend("-tjson", stdin=output)[0])["profiles"]), 2)

    def test_csv_has_one_header(self):
        output = self.mend("-tcsv", self.put("a", PASTE), self.put("b", PASTE))[0]
        self.assertEqual([row["source"] for row in csv.DictReader(io.StringIO(output))],
                         list("aaabbb"))
        self.put("prose", PROSE)
        self.assertEqual(self.mend("-tcsv", "prose", "prose")[0], output.splitlines(True)[0])

    def test_pages_need_a_folder(self):
        self.put("a", PASTE)
        self.assertEqual(self.refused("-thtml", "a", "a").count("--out-dir"), 1)
        self.mend("-thtml", "-Oout", "a", "a")
        self.assertEqual(set(self.tree("out")), {"a.html", "a~2.html"})

    def test_check_names_the_documents(self):
        messages = self.mend("--check", self.put("a", REPORT), self.put("b", PASTE), status=4)[1]
        self.assertRegex(messages, r"\Ab: warning: mending would change it\n")

    def test_jobs_give_the_same_bytes_and_messages(self):
        for n in range(300):
            self.put(f"in/{n % 7}/{n}", [numbered(n)[0] * (1 + n % 40), PROSE, MISTYPED][n % 3])
        self.assertTrue(self.mend("-j1", "in") == self.mend("-j5", "in"))

    def test_stats(self):
        texts = [PASTE, REPORT, PROSE, MISTYPED, PARTIAL]
        texts += [numbered(n % 50)[1] for n in range(200)]
        for n, text in enumerate(texts):
            self.put(f"in/{n}", text)
        self.put("in/more.jsonl", json_lines(2) + "oops\n")
        self.mend("in", "--stats=stats.json")
        stats = json.loads((self.folder / "stats.json").read_text())
        self.assertEqual(stats["by_status"],
                         {"clean": 201, "repaired": 3, "partial": 1, "none": 2, "error": 0})
        self.assertEqual(stats["by_format"], {"gprof": 205})
        self.assertEqual(stats["by_code"]["value-recomputed"], 1)
        self.assertEqual((stats["documents"], stats["distinct_digests"], stats["bad_lines"]),
                         (207, 52, 1))

    def test_any_locale_gives_the_same_bytes(self):
        self.put("in/x.zip", zip_of([("größe", MISTYPED), ("Index", PASTE.replace("sieve", "İı"))]))
        self.put("in/X", PASTE)
        installed = subprocess.check_output(["locale", "-a"], text=True).split()
        runs = {self.mend("-tjson", "--explain", "in", env={**os.environ, "LC_ALL": name})
                for name in {"C", "C.UTF-8", "de_DE.UTF-8", "tr_TR.UTF-8", *installed[:20]}}
        self.assertEqual(len(runs), 1)
        self.assertIn("in/x.zip/größe", runs.pop()[0])


class OutDir(CommandTest):
    def test_mirrors_the_tree(self):
        self.put("in/a.txt", PASTE)
        self.put("in/sub/b.html.gz", gzip.compress(PASTE.encode()))
        self.put("in/sub/prose", PROSE)
        self.put("in/c.zip", zip_of([("d/e", PASTE), ("d/f", PASTE)]))
        self.mend("-O", "new/out", "in")
        names = ["a.txt", "sub/b.html.txt", "c.zip/d/e.txt", "c.zip/d/f.txt"]
        self.assertEqual(self.tree("new/out"), dict.fromkeys(names, REPORT.encode()))
        self.mend("-O", "both", "-tjson", "in/sub/", "in/a.txt")
        self.assertEqual(set(self.tree("both")),
                         {"sub/b.html.json", "sub/prose.json", "a.txt.json"})

    def check_compression(self, ending, pack, unpack):
        text = json_lines(900)
        self.put(f"in/a.jsonl{ending}", pack(text.encode()))
        self.put(f"in/empty.jsonl{ending}", pack(b""))
        self.mend("-Oout", "in")
        wanted = self.mend("--jsonl", stdin=text)[0].encode()
        self.assertTrue({name: unpack(packed) for name, packed in self.tree("out").items()}
                        == {f"a.jsonl{ending}": wanted, f"empty.jsonl{ending}": b""})

    def test_gzip_stays_gzip_with_no_time_stamp(self):
        self.check_compression(".gz", gzip.compress, gzip.decompress)
        self.assertEqual(self.tree("out")["a.jsonl.gz"][4:8], bytes(4))

    def test_xz_stays_xz(self):
        self.check_compression(".xz", lzma.compress, lzma.decompress)

    @unittest.skipUnless(shutil.which("zstd"), "needs the zstd command")
    def test_zstd_stays_zstd(self):
        self.check_compression(".zst", lambda data: subprocess.check_output(["zstd"], input=data),
                               lambda data: subprocess.check_output(["zstd", "-d"], input=data))

    def test_no_member_escapes_or_overwrites(self):
        outside = self.folder / "outside"
        outside.mkdir()
        names = ["../../outside/a", f"{outside}/b", "soft/c", "hard", "same", "same", "same.txt",
                 "same~2", "same.txt/below", "same.txt/beside", "..", "./.", "a//b", "a/b", "x\ny",
                 "é" * 300, "é" * 301, "d/" * 3000 + "e", ".profmend-partial/f"]
        links = [link("soft", str(outside), tarfile.SYMTYPE), link("hard", "a", tarfile.LNKTYPE)]
        self.put("x.tar", tar_of(links + [(name, numbered(n)[0]) for n, name in enumerate(names)]))
        self.mend("-Oout", "x.tar")
        self.assertEqual(sorted(self.tree("out/x.tar").values()),
                         sorted(numbered(n)[1].encode() for n in range(len(names))))
        self.assertEqual(len(self.tree()), len(names) + 1)
        self.assertIn("same~3.txt", self.tree("out/x.tar"))

    def test_links_in_the_folder_are_not_followed(self):
        self.put("in/sub/a", PASTE)
        self.put("in/z", PASTE)
        self.put("outside/kept", "kept")
        (self.folder / "out").mkdir()
        os.symlink("../outside", self.folder / "out/sub")
        os.symlink("../outside/kept", self.folder / "out/z.txt")
        self.assertIn("cannot write sub/a.txt", self.refused("-Oout", "in"))
        self.assertEqual(self.tree("outside"), {"kept": b"kept"})
        self.assertEqual((self.folder / "out/z.txt").read_text(), REPORT)

    def test_outputs_are_never_inputs(self):
        self.put("in/a.txt", PASTE)
        self.put("in/.profmend-partial/b", PASTE)
        for _ in range(2):
            self.mend("-Oin/out", "in")
            self.assertEqual(set(self.tree("in/out")), {"a.txt", ".profmend-partial~2/b.txt"})
        self.assertIn("lies in --out-dir", self.refused("-Oin", "in/a.txt"))
        self.assertIn("Not a directory", self.refused("-Oin/a.txt", stdin=PASTE))

    def test_one_run_at_a_time(self):
        held = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, held)
        fcntl.flock(held, fcntl.LOCK_EX)
        self.assertIn("another run", self.refused("-O.", stdin=PASTE))

    def test_resume_keeps_what_is_there(self):
        for name in "in/a", "in/b", "out/a.txt":
            self.put(name, PASTE)
        self.assertIn("1 output already done", self.mend("-Oout", "--resume", "in")[1])
        self.assertEqual(self.tree("out"), {"a.txt": PASTE.encode(), "b.txt": REPORT.encode()})

    def test_resume_counts_the_warnings_of_writers(self):
        self.put("in/a", PASTE + numbered(1)[0])
        arguments = "-Oout", "-tcallgrind", "--resume", "--stats=-", "in"
        stats = self.mend(*arguments)[0]
        self.assertIn("first-profile-only", stats)
        self.assertEqual(self.mend(*arguments)[0], stats)

    def test_resume_after_kill_gives_the_same_bytes(self):
        for n in range(12):
            self.put(f"in/{n:02}.jsonl.gz", gzip.compress(json_lines(1000 + n).encode(), 1))
            self.put(f"in/{n:02}.tar", tar_of([("same", numbered(m)[0]) for m in range(20)]))
        self.mend("-Owhole", "--stats=whole/stats", "in")
        whole, arguments, kills = self.tree("whole"), ["-Oout", "--stats=out/stats", "--resume"], 0
        for n in 0, 2, 5, 8:
            with self.start("-q", *arguments, "in") as process:
                while process.poll() is None and not (self.folder / f"out/{n:02}.tar").exists():
                    time.sleep(0.001)
                process.kill()
            kills += process.returncode == -9
            for name, content in self.tree("out").items():
                self.assertTrue(name.startswith(".profmend-") or content == whole[name], name)
        self.assertGreater(kills, 0)
        self.mend(*arguments, "in")
        self.assertTrue(self.tree("out") == whole)


if __name__ == "__main__":
    unittest.main()
