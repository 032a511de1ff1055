#!/usr/bin/env bash
# The shipped taggers and the tables in docs/training-taggers.md. Arguments go to make; see train/taggers.mk.
#   train/taggers.sh -j8 shipped
source "$(dirname "$0")/common.sh"
export SITA_CREDITS=$WORK/tagger-credits.tsv
cat train/credits.tsv train/tagger-credits.tsv > "$SITA_CREDITS"
exec make -f train/taggers.mk DATA="$DATA" W="$WORK/taggers" "$@"
