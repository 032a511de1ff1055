"""Check that local-mode Spark's `pipe` gives the bytes of one process.

Usage: python fuzz/spark.py TEXT, with pyspark and Java installed and the sita-* commands on PATH.
"""

import os
import subprocess
import sys
from pathlib import Path

from pyspark import SparkConf, SparkContext

PIPE = "bash -o pipefail -c 'sita-tag-ner | sita-annotate-xml'"


def main(text: Path) -> None:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = SparkConf().setMaster("local[2]").setAppName("sitafilters").set("spark.ui.enabled", "false")
    # Left to itself Spark also ends a line at a lone CR.
    settings.set("spark.hadoop.textinputformat.record.delimiter", "\n")
    with SparkContext(conf=settings) as spark:
        lines = spark.textFile(text.absolute().as_uri(), minPartitions=5)
        split = lines.pipe(PIPE, env=dict(os.environ), checkCode=True).collect()
    whole = subprocess.check_output(PIPE, shell=True, input=text.read_bytes())
    if "".join(f"{line}\n" for line in split).encode() != whole:
        sys.exit("the outputs differ")
    print(f"{len(split):,} lines are identical")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
