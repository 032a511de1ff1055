# `make system`: tables, language models and an untuned moses.ini.

# Pieces are shorter than words, so the retrained system takes more of them at a time.
MAX_PHRASE_baseline := 5
MAX_PHRASE_retrained := 7
$(W)/baseline/corpus.lm: ORDER := 4
$(W)/baseline/mono.lm: ORDER := 3
$(addprefix $(RETRAINED)/,corpus.lm tails.lm operations.lm): ORDER := 5
$(RETRAINED)/mono.lm: ORDER := 4

LANGUAGE_MODELS := corpus.lm $(if $(MONO),mono.lm)

$(RETRAINED)/tables: $(RETRAINED)/origins
$(TRAINED:%=$(W)/%/tables): $(W)/%/tables: $(call both,$(W)/%/corpus) $(W)/%/alignment
	@$(START)
	@$(FRAGMENTS)/train-tables.sh $(abspath $(MOSES_HOME)) $@.part $(MAX_PHRASE_$*) $^ $(LOGGED)
	@$(FINISH)

$(W)/baseline/corpus.lm: $(W)/baseline/corpus.$(TGT)
$(W)/baseline/mono.lm: $(MONO_TEXT)
$(RETRAINED)/corpus.lm: $(RETRAINED)/corpus.text
$(RETRAINED)/mono.lm: $(RETRAINED)/mono.text
$(RETRAINED)/tails.lm: $(RETRAINED)/tails.text
$(RETRAINED)/operations.lm: $(RETRAINED)/operations.text
$(TRAINED:%=$(W)/%/corpus.lm) $(TRAINED:%=$(W)/%/mono.lm) $(RETRAINED)/tails.lm $(RETRAINED)/operations.lm:
	@$(START); mkdir $@.tmp
	@{ $(MOSES_BIN)/lmplz --order $(ORDER) --discount_fallback --memory 1G --temp_prefix $@.tmp/ \
	  --text $< --arpa $@.tmp/arpa && $(MOSES_BIN)/build_binary $@.tmp/arpa $@.part; } $(LOGGED)
	@$(FINISH)

# The baseline keeps its table as Moses made it. The others lose the pairs that would change a fact.
$(W)/filtered/phrase-table.gz: $(W)/baseline/tables
$(RETRAINED)/phrase-table.gz: $(RETRAINED)/tables
$(W)/filtered/phrase-table.gz $(RETRAINED)/phrase-table.gz: | $(TOOLS)
	@$(START); mkdir $@.tmp
	@$(BIN)/sita-train clean-table $</phrase-table.gz --out $@.tmp/table $(LOGGED)
	@gzip -1 < $@.tmp/table > $@.part; $(FINISH)

$(RETRAINED)/moses.ini: $(addprefix $(RETRAINED)/,phrase-table.gz tails tails.lm operations.lm)
$(TRAINED:%=$(W)/%/moses.ini): $(W)/%/moses.ini: $(W)/%/tables $(addprefix $(W)/%/,$(LANGUAGE_MODELS)) \
    $(call setting,MONO POP_LIMIT)
	@$(START)
	@sed -e 's|{folder}|$(@D)|; s|{pop_limit}|$(POP_LIMIT)|' $(if $(MONO),,-e '/MonoLM/d') \
	  $(addprefix $(FRAGMENTS)/,ini/$* ini/common weights/$*.$(SRC)-$(TGT)) > $@.part
	@$(FINISH)

# The filtered system is the baseline with a cleaned table and other input.
WITH_CLEAN_TABLE = sed 's|$(W)/baseline/tables/phrase-table.gz|$(W)/filtered/phrase-table.gz|' $< > $@.part
$(W)/filtered/moses.ini: $(W)/baseline/moses.ini $(W)/filtered/phrase-table.gz
	@$(START); $(WITH_CLEAN_TABLE); $(FINISH)

# Both system folders learn from whole words; only the tables differ.
ALIGNED := $(call both,$(W)/baseline/corpus) $(W)/baseline/alignment
$(W)/filtered/system: $(W)/filtered/moses.ini
$(RETRAINED)/system: $(RETRAINED)/moses.ini $(RETRAINED)/segmenter
$(W)/filtered/system $(RETRAINED)/system: $(ALIGNED) $(MONO_TEXT) $(LIST_FILES) $(call setting,MONO LISTS) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train system --moses-ini $(@D)/moses.ini \
	  $(join --source= --target= --alignment=,$(ALIGNED)) $(addprefix --mono=,$(MONO_TEXT)) \
	  $(addprefix --lists=,$(LISTS)) $(addprefix --segmenter=,$(filter %/segmenter,$^)) --out $@.part
	@$(FINISH)

.PHONY: system
system: $(TRAINED:%=$(W)/%/moses.ini) $(W)/filtered/system $(RETRAINED)/system
