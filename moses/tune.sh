#!/usr/bin/env bash
# Tuning, resumable: an interrupted run goes on from its last whole iteration, unless what it was tuning has
# changed since. The result is FOLDER/moses.ini.
#   tune.sh TUNER FOLDER INPUT REFERENCE MOSES_INI [OTHER FILES THAT IT DEPENDS ON]
# The other settings are in the environment, under the names that they have in make.
set -eu -o pipefail

tuner=$1 folder=$2 input=$3 reference=$4 ini=$5
shift 2

can_resume() {
  [[ -s $folder/finished_step.txt && ! -e $folder/moses.ini ]] || return
  for file; do [[ $folder/started -nt $file ]] || return; done
}

if ! can_resume "$@"; then
  rm -rf "$folder"
  mkdir -p "$folder"
  touch "$folder/started"
fi

by_moses() {
  [[ -e $folder/finished_step.txt ]] && set -- "$@" --continue
  # Translations are scored as words, not as pieces.
  [[ $SEGMENTER ]] && set -- "$@" --transform-decoded-file="$BIN/sita-segment --model $SEGMENTER --reverse"
  "$MOSES_HOME/scripts/training/mert-moses.pl" "$input" "$reference" "$MOSES_HOME/bin/moses" "$ini" \
    --working-dir="$folder" --mertdir="$MOSES_HOME/bin" --return-best-dev --predictable-seeds \
    --decoder-flags="$DECODER_OPTIONS" --nbest="$NBEST" --maximum-iterations="$TUNE_ITERATIONS" "$@"
}

by_expected_score() {
  cd "$folder"
  if [[ ! -e finished_step.txt ]]; then
    "$MOSES_HOME/scripts/training/filter-model-given-input.pl" --nogzip "$folder/filtered" "$ini" "$input"
    cp filtered/moses.ini run1.ini
    echo 0 > finished_step.txt
  fi
  for ((run = $(< finished_step.txt) + 1; run <= TUNE_ITERATIONS; run++)); do
    "$MOSES_HOME/bin/moses" -f run$run.ini $DECODER_OPTIONS -n-best-list run$run.list "$NBEST" distinct \
      < "$input" > run$run.out
    rm -f run$((run + 1)).ini
    "$BIN/sita-train" weights --moses-ini run$run.ini --reference "$reference" \
      ${SEGMENTER:+--segmenter="$SEGMENTER"} --out run$((run + 1)).ini run*.list
    echo $run > finished_step.txt
  done
  # The whole tables, with the last weights.
  { sed '/^\[weight\]/,$d' "$ini"; sed -n '/^\[weight\]/,$p' run$run.ini; } > moses.ini
}

case $tuner in
  expected) by_expected_score ;;
  mert) by_moses --random-restarts=3 --threads="$THREADS" ;;
  mira) by_moses --batch-mira ;;
esac
