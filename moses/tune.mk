# `make tune`: each system's weights, fitted to the dev set as that system will be given it.

DECODER_OPTIONS := -xml-input exclusive -threads $(THREADS) -v 0
TUNE_SETTINGS = MOSES_HOME=$(abspath $(MOSES_HOME)) BIN=$(abspath $(BIN)) \
  SEGMENTER=$(if $(filter retrained,$*),$(RETRAINED)/segmenter) \
  $(foreach name,TUNE_ITERATIONS NBEST THREADS DECODER_OPTIONS,$(name)='$($(name))')

# Tuning the filtered system starts from the baseline's tuned weights.
$(W)/filtered/start.ini: $(W)/baseline/tuned.ini $(W)/filtered/phrase-table.gz
	@$(START); $(WITH_CLEAN_TABLE); $(FINISH)

start_of = $(W)/$1/$(if $(filter filtered,$1),start,moses).ini
$(SYSTEMS:%=$(W)/%/tuned.ini): $(W)/%/tuned.ini: $(W)/%/dev.input $(TEXT)/dev.$(TGT) $$(call start_of,$$*) \
    $(TEXT)/dev.checked $(call setting,TUNER TUNE_ITERATIONS NBEST) | $(TOOLS)
	@$(START)
	@$(TUNE_SETTINGS) $(FRAGMENTS)/tune.sh $(TUNER) $(@D)/tuning $^ $(LOGGED)
	@# mert-moses.pl drops the opening comment, which sita-translate reads.
	@{ sed -n '/^# Trained on split/p' $(word 3,$^); sed '/^# Trained on split/d' $(@D)/tuning/moses.ini; } > $@.part
	@$(FINISH)

.PHONY: tune
tune: $(SYSTEMS:%=$(W)/%/tuned.ini)
