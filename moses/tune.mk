# `make tune`: each system's weights, fitted to the dev set as that system will be given it.

TUNER_OPTIONS_mert := --random-restarts=3 --threads=$(THREADS)
TUNER_OPTIONS_mira := --batch-mira
# Translations are scored as words, not as pieces.
TUNE_OPTIONS_retrained := --transform-decoded-file='$(SEGMENT) --reverse'
DECODER_OPTIONS := -xml-input exclusive -threads $(THREADS) -v 0

# Tuning the filtered system starts from the baseline's tuned weights.
$(W)/filtered/start.ini: $(W)/baseline/tuned.ini $(W)/filtered/phrase-table.gz
	@$(START); $(WITH_CLEAN_TABLE); $(FINISH)

start_of = $(W)/$1/$(if $(filter filtered,$1),start,moses).ini
$(SYSTEMS:%=$(W)/%/tuned.ini): $(W)/%/tuned.ini: $(W)/%/dev.input $(TEXT)/dev.$(TGT) $$(call start_of,$$*) \
    $(TEXT)/dev.checked $(call setting,TUNER TUNE_ITERATIONS NBEST) | $(TOOLS)
	@$(START)
	@$(FRAGMENTS)/tune.sh $(abspath $(MOSES_HOME)) $(@D)/tuning '$^' $(wordlist 1,3,$^) \
	  --decoder-flags='$(DECODER_OPTIONS)' --nbest=$(NBEST) --maximum-iterations=$(TUNE_ITERATIONS) \
	  $(TUNER_OPTIONS_$(TUNER)) $(TUNE_OPTIONS_$*) $(LOGGED)
	@# Tuning drops the opening comment, which sita-translate reads.
	@sed -n '/^# Trained on split/p' $(word 3,$^) | cat - $(@D)/tuning/moses.ini > $@.part
	@$(FINISH)

.PHONY: tune
tune: $(SYSTEMS:%=$(W)/%/tuned.ini)
