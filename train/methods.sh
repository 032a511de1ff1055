#!/usr/bin/env bash
# The tables of docs/classical-taggers.md: every method on the entity corpora.
source "$(dirname "$0")/cells.sh"

declare -A CORPORA=(
    [multiner-si]=multiner/%s.si.conll [multiner-ta]=multiner/%s.ta.conll [ananya]=ananya/%s.si.conll
    [Hindi]=ilner-hi-te/Hindi-%s.txt [Telugu]=ilner-hi-te/Telugu-%s.txt
)
declare -A VECTORS=([Hindi]=$CELLS/Hindi.vec [Telugu]=$CELLS/Telugu.vec)
VECTORS[multiner-si]=$(vectors si)
VECTORS[multiner-ta]=$(vectors ta)
VECTORS[ananya]=$(vectors si)

# The corpora are all the Hindi and Telugu text there is.
for language in Hindi Telugu; do
    if [[ ! -e ${VECTORS[$language]} ]]; then
        text "$DATA/ner/ilner-hi-te/$language-train.txt" > "$CELLS/$language.txt"
        sita-train vectors --epochs 10 --out "${VECTORS[$language]}" "$CELLS/$language.txt"
    fi
done

# table 'METHOD...' CORPUS...
table() {
    local method with name cells
    row method vectors "${@:2}"
    row --- "${@/*/---}"
    for with in no yes; do
        for method in $1; do
            cells=()
            for name in "${@:2}"; do
                local corpus=$DATA/ner/${CORPORA[$name]} model=$name.$method.$with options=()
                [[ $with == no ]] || options+=(--vectors "${VECTORS[$name]}")
                [[ $method != bilstm-crf ]] || options+=(--epochs 15)
                train "$model" "$corpus" --broken-tags repair --method "$method" "${options[@]}"
                cells+=("$(score f1 "${corpus/\%s/test}" --broken-tags repair --model "$CELLS/$model")")
            done
            row "\`$method\`" $with "${cells[@]}"
        done
    done
}

table 'naive-bayes svm mlp' Hindi Telugu
echo
table 'naive-bayes svm mlp maxent crf bilstm-crf' multiner-si multiner-ta ananya
