#!/usr/bin/env bash
# Makes models/morphology-si and models/morphology-ta. Nothing in it is random.
source "$(dirname "$0")/common.sh"

for language in si ta; do
    sita-train morphology --lang $language --least-count 3 \
        --roots "$DATA/names/persons.train.tsv" --roots "$DATA/names/places.train.tsv" \
        --roots "$DATA/lists/dictionary.tsv" --roots "$DATA/lists/designations.tsv" \
        --text "$DATA/mono/news.$language.xz" --text "$DATA/parallel/train.$language" \
        --out models/morphology-$language
done
