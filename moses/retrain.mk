# The retrained system's text: the lists added as data, rare words split into root and endings, and its other views.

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

# The last line of each part of the corpus. Tuning weights a phrase by the parts that it was seen in.
# An archive with no TRAIN is the main part.
$(RETRAINED)/origins: $(TEXT)/clean.pairs $(TEXT)/lists.pairs
	@$(START)
	@pairs=$$(wc -l < $<) added=$(if $(and $(TRAIN),$(ARCHIVE)),$$($(ALIGNABLE) $(TEXT)/archive.pairs | wc -l),0); \
	  printf '%d main\n%d archive\n%d lists\n' $$((pairs - added)) $$pairs $$(cat $^ | wc -l) > $@.part
	@$(FINISH)

$(RETRAINED)/operations.text: $(call both,$(RETRAINED)/corpus) $(RETRAINED)/alignment | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train operations $(join --source= --target= --alignment=,$^) --out $@.part
	@$(FINISH)

$(RETRAINED)/tails.text: $(RETRAINED)/corpus.text $(if $(MONO),$(RETRAINED)/mono.text) $(call setting,MONO) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train tails $(filter %.text,$^) --out $@.part
	@$(FINISH)

# The generation table: each piece that a phrase can write, and its tail.
$(RETRAINED)/tails: $(RETRAINED)/corpus.$(TGT) | $(TOOLS)
	@$(START); mkdir $@.tmp
	@tr ' ' '\n' < $< | sort -u > $@.tmp/pieces
	@$(BIN)/sita-train tails $@.tmp/pieces --out $@.tmp/tails
	@paste $@.tmp/pieces $@.tmp/tails > $@.part
	@$(FINISH)
