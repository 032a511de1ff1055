# `make tune`: each system's weights, fitted to the dev set as that system will be given it.

TUNER_OPTIONS_mert := --random-restarts=3 --threads=$(THREADS)
TUNER_OPTIONS_mira := --batch-mira
# Translations are scored as words, not as pieces.
TUNE_OPTIONS_retrained := --transform-decoded-file='$(SEGMENT) --reverse'
DECODER_OPTIONS := -xml-input exclusive -threads $(THREADS) -v 0

# The filtered system is the baseline with other input, so it starts from the baseline's weights.
$(W)/filtered/moses.ini: $(W)/baseline/tuned.ini
	@$(START); cp $< $@.part; $(FINISH)

$(SYSTEMS:%=$(W)/%/tuned.ini): $(W)/%/tuned.ini: $(W)/%/dev.input $(TEXT)/dev.$(TGT) $(W)/%/moses.ini \
    $(TEXT)/dev.checked $(call setting,TUNER TUNE_ITERATIONS NBEST) | $(TOOLS)
	@$(START)
	@$(FRAGMENTS)/tune.sh $(abspath $(MOSES_HOME)) $(@D)/tuning '$^' $(wordlist 1,3,$^) \
	  --decoder-flags='$(DECODER_OPTIONS)' --nbest=$(NBEST) --maximum-iterations=$(TUNE_ITERATIONS) \
	  $(TUNER_OPTIONS_$(TUNER)) $(TUNE_OPTIONS_$*) $(LOGGED)
	@# Tuning drops the opening comment, which sita-translate reads.
	@sed -n '/^# Trained on split/p' $(@D)/moses.ini | cat - $(@D)/tuning/moses.ini > $@.part
	@$(FINISH)

.PHONY: tune
tune: $(SYSTEMS:%=$(W)/%/tuned.ini)
