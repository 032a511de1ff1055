# Sourced by the scripts that compare taggers. Models are kept in $CELLS, so a second run resumes the first.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
shopt -s inherit_errexit
export OMP_NUM_THREADS=1
CELLS=$WORK/cells
mkdir -p "$CELLS"

# vectors LANGUAGE: the fastText vectors of the Sinhala or Tamil news.
vectors() {
    local file=$WORK/taggers/fasttext.$1.vec
    [[ -e $file ]] || train/taggers.sh "$file" >&2
    echo "$file"
}

# train NAME CORPUS [OPTION...]: CORPUS is a path with %s in the place of train, dev and test.
train() {
    [[ -d $CELLS/$1 ]] ||
        sita-train tagger --train "${2/\%s/train}" --dev "${2/\%s/dev}" --out "$CELLS/$1" "${@:3}" >&2
}

# score MEASURE GOLD [ARGUMENT...]: f1 or accuracy, and half the width of its 95% interval.
score() {
    sita-score tags --json "${@:2}" | python -c '
import json, sys
result, measure = json.load(sys.stdin), sys.argv[1]
low, high = result["intervals"][measure]
print(f"{result[measure]:.1f} ±{(high - low) / 2:.1f}")' "$1"
}

# text CORPUS: its tokens, a sentence a line.
text() {
    python -c '
import pathlib, sys
from sitafilters.formats.conll import Reading, read_conll
for sentence in read_conll(pathlib.Path(sys.argv[1]), Reading(broken_tags="repair")):
    print(*sentence.tokens)' "$1"
}

# row CELL...: a line of a Markdown table.
row() {
    printf '| %s ' "$@"
    echo '|'
}
