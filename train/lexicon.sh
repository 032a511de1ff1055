#!/usr/bin/env bash
# The core lexicon. The corpora only check it: nothing is copied from them.
source "$(dirname "$0")/common.sh"

python train/core_lexicon.py build sitafilters/models/lexicon
if [[ -d $DATA ]]; then
    python train/core_lexicon.py check "$DATA"
fi
