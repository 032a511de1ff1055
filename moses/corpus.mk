# Tokenized, cleaned and word-aligned text.

MONO_TEXT := $(if $(MONO),$(TEXT)/mono.$(TGT))
SOURCE_MONO_TEXT := $(if $(MONO),$(if $(call side,$(MONO),$(SRC)),$(TEXT)/mono.$(SRC)))
LIST_FILES := $(if $(LISTS),$(LISTS) $(wildcard $(LISTS)/*))

# $(call tokenized,NAME,VARIABLE): text/NAME.si and .ta from the corpus that VARIABLE names.
# Everything else comes of these, so a new direction redoes it all.
define tokenized
$(TEXT)/$1.si $(TEXT)/$1.ta: $(TEXT)/$1.%: $$$$(call raw,$1,$2,$$$$*) $(call setting,SRC $2) | $(TOOLS)
	@$$(START)
	@$(BIN)/sita-tokenize $$< > $$@.part
	@$$(FINISH)
endef
$(eval $(call tokenized,train,TRAIN))
$(eval $(call tokenized,dev,DEV))
$(eval $(call tokenized,test,TEST))
$(eval $(call tokenized,mono,MONO))
$(eval $(call tokenized,archive,ARCHIVE))

$(TEXT)/train.checked $(TEXT)/dev.checked $(TEXT)/test.checked: $(TEXT)/%.checked: $(TEXT)/%.si $(TEXT)/%.ta
	@si=$$(wc -l < $(word 1,$^)) ta=$$(wc -l < $(word 2,$^)); (( si == ta && si > 0 )) || \
	  { echo "the $* corpus is empty or not parallel: $$si Sinhala lines, $$ta Tamil" >&2; exit 1; }
	@touch $@

# Each pair once, and none with a side that dev or test has: reports repeat each other from year to year.
$(TEXT)/archive.pairs: $(call both,$(TEXT)/archive) $(call both,$(TEXT)/dev) $(call both,$(TEXT)/test)
	@$(START)
	@paste $(wordlist 1,2,$^) | awk -F '\t' \
	  '!is_archive { held[$$0]; next } !($$1 in held || $$2 in held || seen[$$0]++)' $(wordlist 3,6,$^) is_archive=1 - \
	  > $@.part
	@$(FINISH)

# Pairs that can be aligned: 1 to 150 tokens a side, and neither side nine times the other.
ALIGNABLE = awk -F '\t' \
  '{ s = split($$1, _, " "); t = split($$2, _, " ") } s && t && s <= 150 && t <= 150 && s <= 9 * t && t <= 9 * s'

# A WORK that never had an ARCHIVE does not depend on that setting.
$(TEXT)/clean.pairs: $(if $(TRAIN),$(TEXT)/train.checked) $(if $(ARCHIVE),$(TEXT)/archive.pairs) \
    $(if $(ARCHIVE)$(wildcard $(call setting,ARCHIVE)),$(call setting,ARCHIVE TRAIN))
	@$(START)
	@{ $(if $(TRAIN),paste $(call both,$(TEXT)/train);) $(if $(ARCHIVE),cat $(TEXT)/archive.pairs;) } | \
	  $(ALIGNABLE) > $@.part
	@$(FINISH)

column = $(if $(filter $(SRC),$1),1,2)
$(call both,$(W)/baseline/corpus): $(W)/baseline/corpus.%: $(TEXT)/clean.pairs
	@$(START)
	@cut -f $(call column,$*) $< > $@.part
	@$(FINISH)

# Aligning on a word's first letters pools the forms that splitting leaves apart.
ALIGN_OPTIONS_retrained := --source-prefix 5 --target-prefix 5
$(TRAINED:%=$(W)/%/alignment): $(W)/%/alignment: $(call both,$(W)/%/corpus) | $(TOOLS)
	@$(START); mkdir $@.tmp
	@OMP_NUM_THREADS=$(THREADS) $(BIN)/eflomal-align -s $(word 1,$^) -t $(word 2,$^) \
	  $(ALIGN_OPTIONS_$*) -f $@.tmp/forward -r $@.tmp/reverse $(LOGGED)
	@{ paste $(wordlist 1,2,$^) $@.tmp/forward $@.tmp/reverse | awk -f $(FRAGMENTS)/links-to-symal.awk | \
	  $(MOSES_BIN)/symal -alignment=grow -diagonal=yes -final=yes -both=yes > $@.part; } $(LOGGED)
	@$(FINISH)
