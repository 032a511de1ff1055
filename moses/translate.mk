# `make bleu` and `make ablation`: markup, decoding and scores.

RESULT := $(W)/$(or $(notdir $(TEST:.tmx=)),test)

$(W)/baseline/dev.input $(W)/baseline/test.input: $(W)/baseline/%.input: $(TEXT)/%.$(SRC)
	@$(START); cp $< $@.part; $(FINISH)

$(TEXT)/dev.tagged $(TEXT)/test.tagged: $(TEXT)/%.tagged: $(TEXT)/%.$(SRC) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-tag-ner --tokenized --lang $(SRC) $< > $@.part
	@$(FINISH)

# E3 and E4 look for a word's nearest neighbour among vectors of the source language.
VECTORS ?= $(TEXT)/vectors.$(SRC).vec
$(TEXT)/vectors.$(SRC).vec: $(TEXT)/$(if $(TRAIN),train,archive).$(SRC) $(SOURCE_MONO_TEXT) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train vectors --method fasttext --out $@.part $^
	@$(FINISH)

$(W)/filtered/neighbours: $(W)/filtered/system $(VECTORS) $(call setting,VECTORS) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train neighbours --system $< --vectors $(VECTORS) --out $@.part
	@$(FINISH)

comma := ,
system_of = $(if $(filter bare,$1),,$(W)/$(if $(filter retrained,$1),retrained,filtered)/system)
neighbours_of = $(if $(findstring E3,$1)$(findstring E4,$1),$(W)/filtered/neighbours)
treatments_of = $(subst +,$(comma),$(filter $(TREATMENTS),$1))

$(foreach set,dev test,$(MARKED:%=$(W)/%/$(set).input)): $(W)/%.input: $(TEXT)/$$(*F).tagged \
    $$(call system_of,$$(*D)) $$(call neighbours_of,$$(*D)) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-annotate-xml $(addprefix --system=,$(call system_of,$(*D))) \
	  $(addprefix --neighbours=,$(call neighbours_of,$(*D))) \
	  $(addprefix --treatments=,$(call treatments_of,$(*D))) $< > $@.part
	@$(FINISH)

# The bare pipe goes in front of the baseline as it is.
ini_of = $(W)/$(or $(filter $(SYSTEMS),$1),$(if $(filter bare,$1),baseline,filtered))/tuned.ini

# Cutting the tables down to the input first saves most of the decoder's time and memory.
$(VARIANTS:%=$(W)/%/test.output): $(W)/%/test.output: $(W)/%/test.input $$(call ini_of,$$*)
	@$(START)
	@{ $(MOSES_SCRIPTS)/training/filter-model-given-input.pl --nogzip $@.tmp $(word 2,$^) $< && \
	  $(MOSES_BIN)/moses -f $@.tmp/moses.ini $(DECODER_OPTIONS) < $< > $@.part; } $(LOGGED)
	@(( $$(wc -l < $<) == $$(wc -l < $@.part) )) || { echo "Moses lost lines: see $@.log" >&2; exit 1; }
	@$(FINISH)

$(VARIANTS:%=$(RESULT).%): $(RESULT).%: $(W)/%/test.output | $(TOOLS)
	@$(START)
	@$(if $(filter retrained,$*),$(SEGMENT) --reverse,cat) $< | $(BIN)/sita-detokenize > $@.part
	@$(FINISH)

.PHONY: bleu ablation
bleu: $(SYSTEMS:%=$(RESULT).%)
ablation: $(addprefix $(RESULT).,baseline $(TREATMENTS) filtered bare)
bleu ablation: $(TEXT)/test.checked | $(TOOLS)
	@$(BIN)/sita-score translation --reference $(call raw,test,TEST,$(TGT)) \
	  --source $(call raw,test,TEST,$(SRC)) $(filter-out %.checked,$^)
