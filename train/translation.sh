#!/usr/bin/env bash
# The tables of docs/results.md: both directions, scored and then ablated. Needs MOSES_HOME.
# Arguments go to make, such as THREADS=1, or ARCHIVE= to train without the archive.
source "$(dirname "$0")/common.sh"

for source in si ta; do
  target=$([[ $source == si ]] && echo ta || echo si)
  make --silent bleu ablation BIN="$(dirname "$(command -v sita-train)")" \
    SRC="$source" TGT="$target" WORK="$WORK/$source-$target" \
    TRAIN="$DATA/parallel/train" DEV="$DATA/parallel/dev" TEST="$DATA/parallel/test" \
    MONO="$DATA/mono/news" LISTS="$DATA/lists" ARCHIVE="$DATA/archive" "$@"
  results=$WORK/$source-$target
  for system in filtered retrained; do
    sita-translate -f "$results/$system/tuned.ini" "$DATA/parallel/test.$source" > "$results/checked.$system"
  done
  sita-score translation --reference "$DATA/parallel/test.$target" --source "$DATA/parallel/test.$source" \
    --names "$DATA/names-in-text/test.tsv" "$results"/test.{baseline,bare} "$results"/checked.{filtered,retrained}
done
