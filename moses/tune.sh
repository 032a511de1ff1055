#!/usr/bin/env bash
# mert-moses.pl, resumable: an interrupted run goes on from its last whole iteration,
# unless what it was tuning has changed since.
#   tune.sh MOSES_HOME FOLDER 'FILES IT DEPENDS ON' INPUT REFERENCE MOSES_INI [mert-moses.pl options]
set -eu -o pipefail

moses=$1 folder=$2 dependencies=$3 input=$4 reference=$5 ini=$6
shift 6

can_resume() {
  [[ -s $folder/finished_step.txt && ! -e $folder/moses.ini ]] || return
  for file in $dependencies; do [[ $folder/started -nt $file ]] || return; done
}

if can_resume; then
  set -- "$@" --continue
else
  rm -rf "$folder"
  mkdir -p "$folder"
  touch "$folder/started"
fi
exec "$moses/scripts/training/mert-moses.pl" "$input" "$reference" "$moses/bin/moses" "$ini" \
  --working-dir="$folder" --mertdir="$moses/bin" --return-best-dev --predictable-seeds "$@"
