#!/usr/bin/env bash
# Makes models/stems. Nothing in it is random.
source "$(dirname "$0")/common.sh"

sita-train stems "$DATA/parallel/train.si" "$DATA/parallel/train.ta" --out models/stems
