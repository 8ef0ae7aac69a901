"""Runs profmend over JSON Lines as a Spark pipe stage.

    spark-submit scripts/spark_job.py INPUT OUTPUT [PROFMEND-OPTION]...

profmend must be installed on each executor. Without --drop-empty the parts hold one line for each
input line, in order.
"""

import argparse
import shlex

from pyspark import SparkContext  # type: ignore[import]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--command", default="profmend", help="its path on the executors")
    parser.add_argument("--partitions", type=int, help="the least number of partitions")
    parser.add_argument("input", help="a file, folder or glob that Spark can read")
    parser.add_argument("output", help="a folder that does not exist yet")
    arguments, options = parser.parse_known_args()

    # Spark already runs a task on each core.
    command = shlex.join([arguments.command, "--jsonl", "--jobs=1", *options])
    with SparkContext(appName="profmend") as spark:
        lines = spark.textFile(arguments.input, arguments.partitions)
        lines.pipe(command, checkCode=True).saveAsTextFile(arguments.output)


if __name__ == "__main__":
    main()
