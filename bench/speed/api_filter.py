"""The Python API as a filter, to time it as a whole process."""

import argparse
import sys

from sitafilters.api import Pipeline

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--glossary", dest="glossaries", default=())
parser.add_argument("--system")
for line in Pipeline(**vars(parser.parse_args())).annotate(sys.stdin):
    print(line)
