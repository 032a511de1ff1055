#!/usr/bin/env bash
# The tables of docs/results.md: both directions, scored and then ablated. Needs MOSES_HOME.
# Arguments go to make, such as THREADS=1 or TUNER=mira.
source "$(dirname "$0")/common.sh"

for source in si ta; do
  target=$([[ $source == si ]] && echo ta || echo si)
  make --silent bleu ablation BIN="$(dirname "$(command -v sita-train)")" \
    SRC="$source" TGT="$target" WORK="$WORK/$source-$target" \
    TRAIN="$DATA/parallel/train" DEV="$DATA/parallel/dev" TEST="$DATA/parallel/test" \
    MONO="$DATA/mono/news" LISTS="$DATA/lists" "$@"
done
