"""Runs scripts/spark_job.py on two executors. Opt in by setting SPARK_SUBMIT to spark-submit."""

import gzip
import os
import subprocess
import sys
import unittest

from support import PROFMEND, ROOT, CommandTest, json_lines


class Spark(CommandTest):
    def test_output_equals_the_single_machine_run(self):
        text = json_lines(4000) + 'oops\n\n{"text": "größe\\u2028 \u2028"}\n' + json_lines(500)
        self.put("in/a.jsonl", text)
        self.put("in/b.jsonl.gz", gzip.compress(json_lines(700, every=3).encode()))
        subprocess.run(
            [os.environ["SPARK_SUBMIT"], "--master", "local-cluster[2,1,1024]",
             "--conf", "spark.driver.host=127.0.0.1", "--conf", "spark.ui.enabled=false",
             "--conf", "spark.driver.bindAddress=127.0.0.1",
             "--conf", "spark.scheduler.minRegisteredResourcesRatio=1",
             "--conf", "spark.cores.max=2", "--conf", "spark.executorEnv.SPARK_LOCAL_IP=127.0.0.1",
             ROOT / "scripts/spark_job.py", "--command", PROFMEND, "--partitions", "4",
             f"file://{self.folder}/in/*", f"file://{self.folder}/out", "--keep-context"],
            cwd=self.folder, check=True,
            env={**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"})
        parts = sorted((self.folder / "out").glob("part-*"))
        self.assertGreater(len(parts), 2)
        wanted = self.mend("--keep-context", "in")[0]
        self.assertTrue(b"".join(part.read_bytes() for part in parts).decode() == wanted)


if __name__ == "__main__":
    if "SPARK_SUBMIT" not in os.environ:
        print(__doc__)
        sys.exit(77)
    unittest.main()
