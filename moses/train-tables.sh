#!/usr/bin/env bash
# Phrase and reordering tables from a word-aligned corpus, by Moses's own programs.
# These are steps 4 to 7 of train-model.perl, which would not notice a failure in them.
# With a file of origins, the corpus is one of pieces, and each phrase gets eight more scores.
set -eu -o pipefail
export LC_ALL=C

moses=$1 out=$2 max_phrase_length=$3 source=$4 target=$5 alignment=$6 origins=${7-}
scratch=$out/scratch
mkdir -p "$scratch"

"$moses/scripts/training/get-lexical.perl" "$source" "$target" "$alignment" "$scratch/lex"
"$moses/bin/extract" "$target" "$source" "$alignment" "$scratch/phrases" "$max_phrase_length" \
  orientation --model wbe-msd ${origins:+--IncludeSentenceId}
sort_in_place() { sort -S 1G -T "$scratch" -o "$1" "$1"; }
for phrases in "$scratch"/phrases{,.inv,.o}; do sort_in_place "$phrases"; done

"$moses/bin/score" "$scratch/phrases" "$scratch/lex.f2e" "$scratch/direct" --KneserNey \
  ${origins:+--DomainIndicator "$origins"}
"$moses/bin/score" "$scratch/phrases.inv" "$scratch/lex.e2f" "$scratch/inverse" --Inverse --KneserNey
sort_in_place "$scratch/inverse"
count_pieces() { if [[ $origins ]]; then awk -f "$(dirname "$0")/count-pieces.awk"; else cat; fi; }
"$moses/bin/consolidate" "$scratch/direct" "$scratch/inverse" /dev/stdout \
  --KneserNey "$scratch/direct.coc" | count_pieces | gzip -1 > "$out/phrase-table.gz"

"$moses/bin/lexical-reordering-score" "$scratch/phrases.o" 0.5 "$scratch/reordering." \
  --model 'wbe msd wbe-msd-bidirectional-fe'
mv "$scratch/reordering.wbe-msd-bidirectional-fe.gz" "$out/reordering-table.gz"
rm -r "$scratch"
