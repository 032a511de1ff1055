#!/usr/bin/env bash
# The two shipped transliterators, or the one that writes the language given: train/transliterator.sh ta
source "$(dirname "$0")/common.sh"

# The lists have Sri Lankan names only. The spellings model adds those of the news, foreign ones among them.
python train/news_names.py mined "$DATA" "$WORK"

for target in ${1:-ta si}; do
    case $target in
        ta) source=si epochs=7 ;;  # longer runs learn the lists' slips by heart, and score lower on dev
        si) source=ta epochs=36 ;;
    esac
    model=sitafilters/models/transliterator-$source-$target
    sita-train transliterator --to "$target" --out "$model" --epochs "$epochs" --seed 1 --patience 100 --device cpu \
        --persons "$DATA/names/persons.train.tsv" --dev-persons "$DATA/names/persons.dev.tsv" \
        --places "$DATA/names/places.train.tsv" --dev-places "$DATA/names/places.dev.tsv" \
        --persons "$WORK/news-persons.tsv" --places "$WORK/news-locations.tsv"
    sita-score transliteration --to "$target" --type PERSON "$DATA/names/persons.test.tsv"
    sita-score transliteration --to "$target" --type LOCATION "$DATA/names/places.test.tsv"
done
