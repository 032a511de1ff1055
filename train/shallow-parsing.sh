#!/usr/bin/env bash
# The POS taggers and chunkers of docs/pos-and-chunks.md, and its tables.
source "$(dirname "$0")/cells.sh"

declare -A CORPORA=(
    [Sinhala]=$DATA/pos/si-uom/%s.si.conll [Tamil]=$DATA/pos/ud-ta-ttb/ta_ttb-ud-%s.conllu
    [Telugu]=$DATA/chunk/ltrc-te/telugu-%s.txt [English]=$CELLS/english-%s.txt
)

# CoNLL-2000 has no dev set, so the last 900 of its 8,936 training sentences serve as one.
awk -v RS= -v ORS='\n\n' 'NR <= 8036' "$DATA/chunk/conll2000-en/train.txt" > "$CELLS/english-train.txt"
awk -v RS= -v ORS='\n\n' 'NR > 8036' "$DATA/chunk/conll2000-en/train.txt" > "$CELLS/english-dev.txt"
cat "$DATA/chunk/conll2000-en/test.txt" > "$CELLS/english-test.txt"

# model NAME CORPUS OPTION...: the options are those of `sita-train tagger`, or `ensemble MEMBER...`.
# READING holds the options that say which columns count.
model() {
    if [[ $3 != ensemble ]]; then
        train "$1" "$2" "${READING[@]}" "${@:3}"
    elif [[ ! -d $CELLS/$1 ]]; then
        local members=("${@:4}")
        sita-train ensemble --dev "${2/\%s/dev}" --out "$CELLS/$1" "${READING[@]}" \
            "${members[@]/#/$CELLS/${1%.*}.}" >&2
    fi
}

# pos LANGUAGE NAME OPTION...
pos() {
    local corpus=${CORPORA[$1]} name=pos.$1.$2 READING=(--tag-column 2) dev test
    [[ $corpus != *.conllu ]] || READING=()
    model "$name" "$corpus" "${@:3}"
    dev=$(score accuracy "${corpus/\%s/dev}" "${READING[@]}" --model "$CELLS/$name")
    test=$(score accuracy "${corpus/\%s/test}" "${READING[@]}" --model "$CELLS/$name")
    row "$1" "\`$(sed "s|$WORK/taggers/fasttext.||" <<< "${*:3}")\`" "${dev% *}" "$test"
}

# chunks LANGUAGE POS NAME OPTION...: scores the pipe of that POS tagger and this chunker.
chunks() {
    local corpus=${CORPORA[$1]} name=chunk.$1.$3 READING=(--input-column 2) split cells=()
    [[ $3 != bilstm ]] || READING=()
    model "$name" "$corpus" "${@:4}"
    for split in dev test; do
        text "${corpus/\%s/$split}" | sita-tag --tokenized --model "$CELLS/pos.$1.$2" |
            sita-tag --model "$CELLS/$name" > "$CELLS/$name.$split"
        cells+=("$(score f1 "${corpus/\%s/$split}" "$CELLS/$name.$split")")
    done
    cells+=("$(score f1 "${corpus/\%s/test}" "${READING[@]}" --model "$CELLS/$name")")
    row "$1" "$2" "\`${*:4}\`" "${cells[0]% *}" "${cells[1]}" "${cells[2]% *}"
}

si=$(vectors si)
ta=$(vectors ta)

row language options dev test
row --- --- --- ---
pos Sinhala crf --method crf
pos Sinhala svm --method svm --features all --vectors "$si" --context 2 --l2 40
pos Sinhala bilstm --method bilstm-crf --vectors "$si" --tune-vectors --dropout 0.5
pos Sinhala transformer --method transformer --epochs 4 --learning-rate 8e-5
pos Sinhala small-ensemble ensemble svm bilstm
pos Sinhala ensemble ensemble svm bilstm transformer
pos Tamil crf --method crf
pos Tamil svm --method svm --features all --vectors "$ta"
pos Tamil bilstm --method bilstm-crf --vectors "$ta" --tune-vectors --dropout 0.5
pos Telugu crf --method crf
pos Telugu svm --method svm --features all
pos Telugu bilstm --method bilstm-crf
pos Telugu transformer --method transformer --epochs 4 --learning-rate 8e-5 --batch-tokens 300
pos Telugu ensemble ensemble svm transformer
pos English svm --method svm --features words,pairs,affixes,shape,digits --context 2

echo
row language POS chunker dev test "test, with the corpus's POS"
row --- --- --- --- --- ---
chunks Telugu svm svm --method svm --features all
chunks Telugu ensemble svm --method svm --features all
chunks English svm crf --method crf --features words,pairs,affixes,shape --l1 0.02 --l2 0.3 --epochs 80
chunks English svm bilstm --method bilstm-crf --epochs 8 --batch-tokens 1000 --dropout 0.3
chunks English svm ensemble ensemble crf bilstm
