#!/usr/bin/env bash
# The two shipped transliterators, or the one that writes the language given: train/transliterator.sh ta
source "$(dirname "$0")/common.sh"

for target in ${1:-ta si}; do
    [[ $target == ta ]] && source=si || source=ta
    model=sitafilters/models/transliterator-$source-$target
    sita-train transliterator --to "$target" --out "$model" --seed 1 --patience 100 --device cpu \
        --persons "$DATA/names/persons.train.tsv" --dev-persons "$DATA/names/persons.dev.tsv" \
        --places "$DATA/names/places.train.tsv" --dev-places "$DATA/names/places.dev.tsv"
    sita-score transliteration --to "$target" --type PERSON "$DATA/names/persons.test.tsv"
    sita-score transliteration --to "$target" --type LOCATION "$DATA/names/places.test.tsv"
done
