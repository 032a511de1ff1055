# Run by train/taggers.sh. Targets: shipped, teacher-table, student-table, ablation-table.
# A second run resumes the first.

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
export OMP_NUM_THREADS := 1

LANGUAGES := si ta
NEWS_LINES := 99000
ENCODER := FacebookAI/xlm-roberta-large
NER := $(DATA)/ner
gold = $(NER)/multiner/$1.$2.conll
# The parts of a target's stem, such as fasttext.si.
part = $(word $1,$(subst ., ,$*))
existing = $(filter $W/%,$1)

# Raw text and word representations

$W/news.si $W/news.ta $W/government.si $W/government.ta &:
	python train/tagger_text.py $(DATA) $W

text = $W/news.$1 $W/government.$1

# The government text counts twice, to keep its rarer words in the vocabulary.
$W/%.vec: $$(call text,$$(call part,2))
	sita-train vectors --method $(call part,1) --out $@ $^ $(lastword $^)

$W/elmo.%: $(call text,%)
	sita-train language-model --epochs 2 --out $@ $^

$W/varied.%: $W/fasttext.%.vec
	python train/varied_text.py $(DATA) $* $< > $@

# Other corpora, without their broken tags

$W/hindi.conll: $(NER)/ilner-hi-te/Hindi-train.txt
	mkdir -p $W
	awk -F'\t' '{ sub(/\r/, "") } NF < 2 { print ""; next } \
	    $$1 != "" { print $$1 "\t" ($$2 ~ /^[BI]?-NE[PLO]$$/ ? ($$2 ~ /^-/ ? "I" : "") $$2 : "O") }' $< > $@

$W/bengali.conll: $(NER)/bengali/train_data.txt
	mkdir -p $W
	awk '{ sub(/\r/, "") } NF < 2 { print ""; next } { print $$1 "\t" ($$NF ~ /^[BI]-/ ? $$NF : "O") }' $< > $@

# Teachers

ANANYA := --extra $(NER)/ananya/train.si.conll
WIKIANN := --extra $(NER)/wikiann-ta/train-ta.tsv
ENGLISH := --extra $(call gold,train,en)
INDIC := --extra $W/hindi.conll --extra $W/bengali.conll --rename NEP=PER --rename NEL=LOC --rename NEO=ORG

teacher.plain :=
teacher.ananya := $(ANANYA)
teacher.english := $(ANANYA) $(ENGLISH)
teacher.indic := $(ANANYA) $(ENGLISH) $(INDIC)
teacher.wikiann := $(ANANYA) $(ENGLISH) $(WIKIANN)
TEACHERS := plain ananya english indic wikiann

$W/teacher.%: $$(call existing,$$(teacher.$$*))
	sita-train tagger --method transformer --encoder $(ENCODER) --no-onnx --out $@ $(teacher.$*) \
	    $(foreach l,$(LANGUAGES),--train $(call gold,train,$l) --dev $(call gold,dev,$l)) \
	    --epochs 7 --finish 1 --extra-size 1400 --batch-tokens 800 --learning-rate 2e-5 \
	    --seed $(words $(teacher.$*) $*)

# All the teachers label the text that is most like the target, and three of them the news.
ensemble.all := $(TEACHERS)
ensemble.news := english indic wikiann
ensemble = $(addprefix $W/teacher.,$(or $(ensemble.$1),$1))
distil = sita-train distil $(addprefix --teacher ,$(filter $W/teacher.%,$^))

$W/some-news.%: $W/news.%
	head -n $(NEWS_LINES) $< > $@

$W/labelled-news.%.conll: $W/some-news.% $(call ensemble,news)
	$(distil) --out $@ $<

$W/labelled-government.%.conll: $W/government.% $(call ensemble,all)
	$(distil) --out $@ $<

$W/labelled-varied.%.conll: $W/varied.% $(call ensemble,all)
	$(distil) --tokenized --out $@ $<

$W/%.teacher-scores: $$(call ensemble,$$*)
	python train/teacher_scores.py $(NER)/multiner $* $^ > $@

.PHONY: teacher-table
teacher-table: $(foreach t,$(TEACHERS) news all,$W/$t.teacher-scores)
	cat $^

# The shipped models

$W/swapped-persons.%.conll: $W/labelled-news.%.conll
	sita-train swap-names --names PER=$(DATA)/names/persons.train.tsv --sentences 120000 --out $@ $<

$W/swapped-places.%.conll: $W/labelled-government.%.conll
	sita-train swap-names --names LOC=$(DATA)/names/places.train.tsv --sentences 6000 --out $@ $<

size.small := --width 64 --hidden 64
size.medium := --width 64 --hidden 96
size.large := --width 128 --hidden 160
shipped.si := small
shipped.ta := medium
STUDENT := --epochs 12 --extra-size 45000 --batch-tokens 6000 --learning-rate 5e-3 --dropout 0.15

# The stem is SIZE.LANGUAGE.
student = --vectors $W/fasttext.$2.vec --tune-vectors $(size.$1) \
    $(addprefix --train ,$(call gold,train,$2) $W/labelled-government.$2.conll) \
    $(foreach data,labelled-news labelled-varied swapped-persons swapped-places,--extra $W/$(data).$2.conll)

$W/student.%: $$(call existing,$$(call student,$$(call part,1),$$(call part,2)))
	sita-train tagger $(call student,$(call part,1),$(call part,2)) --dev $(call gold,dev,$(call part,2)) \
	    $(STUDENT) --patience 99 --out $@

.PHONY: student-table
student-table: $(foreach size,small medium large,$(foreach l,$(LANGUAGES),$W/student.$(size).$l))
	grep 'dev F1' $(addsuffix /README.md,$^)

$W/designations: $(foreach l,$(LANGUAGES),$W/labelled-news.$l.conll $W/labelled-government.$l.conll)
	sita-train designations --list $(DATA)/lists/designations.tsv --out $@ $^

.PHONY: shipped
shipped: $(foreach l,$(LANGUAGES),$W/student.$(shipped.$l).$l) $W/designations
	$(foreach l,$(LANGUAGES),cp $W/student.$(shipped.$l).$l/* sitafilters/models/tagger-$l; \
	    sed -i "1s/.*/# tagger-$l/" sitafilters/models/tagger-$l/README.md;)
	cp $W/designations/* sitafilters/models/designations

# What each representation and each source of data adds

names = --names PER=$(DATA)/names/persons.train.tsv --names LOC=$(DATA)/names/places.train.tsv

$W/weak.%.conll: $W/government.%
	sita-train weak-labels --names ORG=$(DATA)/lists/institutions.tsv --names LOC=$(DATA)/lists/divisions.tsv \
	    --out $@ $<

$W/swapped-gold.%.conll: $(call gold,train,%)
	sita-train swap-names $(names) --out $@ $<

other = $(filter-out $1,$(LANGUAGES))

# The labels are the other language's gold ones, over the sentences that really are parallel.
$W/projected.%.conll:
	paste $(NER)/multiner/train.aligned <($(call lines,$*)) | awk -F'\t' '$$1 { print $$2 }' > $@.text
	awk 'NR == FNR { keep[NR] = $$1; next } keep[FNR] { print $$0 "\n" }' \
	    $(NER)/multiner/train.aligned RS= $(call gold,train,$(call other,$*)) > $@.source
	sita-train project --tokenized --out $@ $@.source $@.text
lines = awk 'NF { printf "%s ", $$1; next } { print "" }' $(call gold,train,$1)

# SYSTEM_si and SYSTEM_ta are the moses.ini files that translate out of each language.
$W/back-translated.%.conll: $(call gold,train,%)
	sita-train back-translate --there $(SYSTEM_$*) --back $(SYSTEM_$(call other,$*)) --out $@ $<

FASTTEXT = --vectors $W/fasttext.$1.vec
more = $(FASTTEXT) --extra-size 1400 --finish 5 $2
row.no-vectors =
row.cbow = --vectors $W/cbow.$1.vec
row.skipgram = --vectors $W/skipgram.$1.vec
row.wang2vec = --vectors $W/wang2vec.$1.vec
row.fasttext = $(FASTTEXT)
row.grapheme-lstm = $(FASTTEXT) --graphemes lstm
row.concatenated = $(FASTTEXT) --vectors $W/wang2vec.$1.vec
row.elmo-features = $(FASTTEXT) --language-model $W/elmo.$1
row.elmo-tuned = --method elmo --language-model $W/elmo.$1
row.other-corpus = $(call more,$1,$(if $(filter si,$1),$(ANANYA),$(WIKIANN)))
row.weak = $(call more,$1,--extra $W/weak.$1.conll)
row.projected = $(call more,$1,--extra $W/projected.$1.conll)
row.swapped = $(call more,$1,--extra $W/swapped-gold.$1.conll)
row.back-translated = $(call more,$1,--extra $W/back-translated.$1.conll)
ROWS := no-vectors cbow skipgram wang2vec fasttext grapheme-lstm concatenated elmo-features elmo-tuned \
    other-corpus weak projected swapped back-translated
SEEDS := 1
row = $(call row.$(call part,1),$(call part,2))

# The stem is ROW.LANGUAGE.SEED.
$W/%.dev-score: $$(call existing,$$(row))
	sita-train tagger --train $(call gold,train,$(call part,2)) --dev $(call gold,dev,$(call part,2)) $(row) \
	    --epochs 20 --seed $(call part,3) --device $(if $(findstring elmo,$*),auto,cpu) --out $W/row.$* > $@

scores = $(foreach r,$1,$(foreach l,$(LANGUAGES),$(foreach s,$(SEEDS),$W/$r.$l.$s.dev-score)))

.PHONY: ablation-table
ablation-table: $(call scores,$(ROWS))
	awk '{ n = split($$1, p, "."); row = p[n-2] " " p[n-1]; sum[row] += $$2; runs[row]++ } \
	    END { for (row in sum) printf "%s %.1f\n", row, sum[row] / runs[row] }' $^ | sort
