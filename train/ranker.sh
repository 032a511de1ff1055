#!/usr/bin/env bash
# Makes models/ranker-si and models/ranker-ta: a system is trained on train, and the weights are tuned on dev.
# Needs MOSES_HOME. Run it before translation.sh, which remakes its systems with the archive.
source "$(dirname "$0")/common.sh"

for direction in si-ta ta-si; do
    source=${direction%-*} target=${direction#*-}
    make system SRC="$source" TGT="$target" WORK="$WORK/$direction" BIN="$(dirname "$(command -v sita-train)")" \
        TRAIN="$DATA/parallel/train" MONO="$DATA/mono/news" LISTS="$DATA/lists"
    sita-train ranker "$DATA/parallel/dev.$source" "$DATA/parallel/dev.$target" \
        --system "$WORK/$direction/filtered/system" --seed 1 --out "models/ranker-$source"
done
