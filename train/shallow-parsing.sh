#!/usr/bin/env bash
# The POS taggers and chunkers of docs/pos-and-chunks.md, and its tables.
source "$(dirname "$0")/cells.sh"

SINHALA=$DATA/pos/si-uom/%s.si.conll
TAMIL=$DATA/pos/ud-ta-ttb/ta_ttb-ud-%s.conllu
TELUGU=$DATA/chunk/ltrc-te/telugu-%s.txt
ENGLISH=$CELLS/english-%s.txt

# CoNLL-2000 has no dev set, so the last 900 of its 8,936 training sentences serve as one.
awk -v RS= -v ORS='\n\n' 'NR <= 8036' "$DATA/chunk/conll2000-en/train.txt" > "$CELLS/english-train.txt"
awk -v RS= -v ORS='\n\n' 'NR > 8036' "$DATA/chunk/conll2000-en/train.txt" > "$CELLS/english-dev.txt"
cat "$DATA/chunk/conll2000-en/test.txt" > "$CELLS/english-test.txt"

# pos LANGUAGE CORPUS COLUMN NAME OPTION...
pos() {
    local model=pos.$1.$4 dev test
    train "$model" "$2" --tag-column "$3" "${@:5}"
    dev=$(score accuracy "${2/\%s/dev}" --tag-column "$3" --model "$CELLS/$model")
    test=$(score accuracy "${2/\%s/test}" --tag-column "$3" --model "$CELLS/$model")
    row "$1" "\`$(sed "s|$WORK/taggers/fasttext.||" <<< "${*:5}")\`" "${dev% *}" "$test"
}

# chunks LANGUAGE CORPUS OPTION...: scores the pipe of the language's SVM and its chunker.
chunks() {
    local model=$CELLS/chunk.$1 split cells=()
    train "chunk.$1" "$2" --input-column 2 "${@:3}"
    for split in dev test; do
        text "${2/\%s/$split}" | sita-tag --tokenized --model "$CELLS/pos.$1.svm" |
            sita-tag --model "$model" > "$model.$split"
        cells+=("$(score f1 "${2/\%s/$split}" "$model.$split")")
    done
    cells+=("$(score f1 "${2/\%s/test}" --input-column 2 --model "$model")")
    row "$1" "\`${*:3}\`" "${cells[0]% *}" "${cells[@]:1}"
}

si=$(vectors si)
ta=$(vectors ta)

row language options dev test
row --- --- --- ---
pos Sinhala "$SINHALA" 2 crf --method crf
pos Sinhala "$SINHALA" 2 bilstm --method bilstm-crf --vectors "$si" --tune-vectors --dropout 0.5
pos Sinhala "$SINHALA" 2 svm --method svm --features all --vectors "$si" --context 2 --l2 40
pos Tamil "$TAMIL" 4 crf --method crf
pos Tamil "$TAMIL" 4 bilstm --method bilstm-crf --vectors "$ta" --tune-vectors --dropout 0.5
pos Tamil "$TAMIL" 4 svm --method svm --features all --vectors "$ta"
pos Telugu "$TELUGU" 2 crf --method crf
pos Telugu "$TELUGU" 2 bilstm --method bilstm-crf
pos Telugu "$TELUGU" 2 svm --method svm --features all
pos English "$ENGLISH" 2 svm --method svm --features words,pairs,affixes,shape,digits --context 2

echo
row language options dev test 'test, given the POS'
row --- --- --- --- ---
chunks Telugu "$TELUGU" --method svm --features all
chunks English "$ENGLISH" --method crf --features words,pairs,affixes,shape --l1 0.02 --l2 0.3 --epochs 80
