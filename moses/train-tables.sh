#!/usr/bin/env bash
# Phrase and reordering tables from a word-aligned corpus, by Moses's own programs.
# These are steps 4 to 7 of train-model.perl, which would not notice a failure in them.
set -eu -o pipefail
export LC_ALL=C

moses=$1 source=$2 target=$3 alignment=$4 out=$5
max_phrase_length=$6
scratch=$out/scratch
mkdir -p "$scratch"

"$moses/scripts/training/get-lexical.perl" "$source" "$target" "$alignment" "$scratch/lex"
"$moses/bin/extract" "$target" "$source" "$alignment" "$scratch/phrases" "$max_phrase_length" \
  orientation --model wbe-msd
sort_in_place() { sort -S 1G -T "$scratch" -o "$1" "$1"; }
for phrases in "$scratch"/phrases{,.inv,.o}; do sort_in_place "$phrases"; done

"$moses/bin/score" "$scratch/phrases" "$scratch/lex.f2e" "$scratch/direct" --KneserNey
"$moses/bin/score" "$scratch/phrases.inv" "$scratch/lex.e2f" "$scratch/inverse" --Inverse --KneserNey
sort_in_place "$scratch/inverse"
"$moses/bin/consolidate" "$scratch/direct" "$scratch/inverse" /dev/stdout \
  --KneserNey "$scratch/direct.coc" | gzip -1 > "$out/phrase-table.gz"

"$moses/bin/lexical-reordering-score" "$scratch/phrases.o" 0.5 "$scratch/reordering." \
  --model 'wbe msd wbe-msd-bidirectional-fe'
mv "$scratch/reordering.wbe-msd-bidirectional-fe.gz" "$out/reordering-table.gz"
rm -r "$scratch"
