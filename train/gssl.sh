#!/usr/bin/env bash
# The tables and the plot of docs/gssl-results.md. A second run resumes the first.
#   train/gssl.sh [forms] [projections] [recipes] [corrections] [million]
source "$(dirname "$0")/common.sh"
train/taggers.sh "$WORK"/taggers/fasttext.{si,ta}.vec >&2
OMP_NUM_THREADS=1 exec python train/gssl/tables.py "$@"
