#!/usr/bin/env bash
# The shipped spellings model. Run it again after transliterator.sh, whose models it ranks with.
source "$(dirname "$0")/common.sh"

python train/news_names.py cities "$WORK/geonames.tsv"
sita-train spellings "$DATA/parallel/train.si" "$DATA/parallel/train.ta" --list "$WORK/geonames.tsv" \
    --persons "$DATA/names/persons.dev.tsv" \
    --news "$DATA/mono/news.si.xz" --news "$DATA/mono/news.ta.xz" --seed 1 --out sitafilters/models/spellings
