#!/usr/bin/env bash
# Makes models/cases, from the shipped morphology and lexicon. Nothing in it is random.
source "$(dirname "$0")/common.sh"

sita-train cases "$DATA/parallel/train.si" "$DATA/parallel/train.ta" \
    --places "$DATA/names/places.train.tsv" --persons "$DATA/names/persons.train.tsv" \
    --words "$DATA/lists/dictionary.tsv" --out models/cases
