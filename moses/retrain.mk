# The retrained system's corpus: the lists added as data, and rare words split into root and endings.

SEGMENT := $(abspath $(BIN))/sita-segment --model $(RETRAINED)/segmenter

$(TEXT)/lists.pairs: $(LIST_FILES) $(call setting,SRC LISTS) | $(TOOLS)
	@$(START)
	@$(if $(LISTS),$(BIN)/sita-train list-corpus --from $(SRC) --out $@.part $(LISTS),touch $@.part)
	@$(FINISH)

$(call both,$(RETRAINED)/words): $(RETRAINED)/words.%: $(TEXT)/clean.pairs $(TEXT)/lists.pairs
	@$(START)
	@cut -f $(call column,$*) $^ > $@.part
	@$(FINISH)

$(RETRAINED)/segmenter: $(call both,$(RETRAINED)/words) $(MONO_TEXT) $(SOURCE_MONO_TEXT) $(call setting,MONO) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train segmenter --source $(word 1,$^) --target $(word 2,$^) \
	  $(addprefix --mono=,$(MONO_TEXT) $(SOURCE_MONO_TEXT)) --out $@.part
	@$(FINISH)

$(call both,$(RETRAINED)/corpus): $(RETRAINED)/corpus.%: $(RETRAINED)/words.%
# Without the lists: their entries are not sentences.
$(RETRAINED)/corpus.text: $(W)/baseline/corpus.$(TGT)
$(RETRAINED)/mono.text: $(MONO_TEXT)
$(call both,$(RETRAINED)/corpus) $(RETRAINED)/corpus.text $(RETRAINED)/mono.text: $(RETRAINED)/segmenter | $(TOOLS)
	@$(START)
	@$(SEGMENT) $(filter-out %/segmenter,$^) > $@.part
	@$(FINISH)
