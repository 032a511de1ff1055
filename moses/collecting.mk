# Raw sentence pairs that do not come as two files: those of a TMX file, and those of ARCHIVE.

COLLECTED := $(TEXT)/collected

# The parts that ARCHIVE must give up, because their variables are not set.
HELD_OUT := $(if $(ARCHIVE),$(if $(DEV),,dev) $(if $(TEST),,test))

# $(call raw,NAME,VARIABLE,LANGUAGE): the file that holds that side of a corpus.
is_collected = $(filter $1,archive $(HELD_OUT))$(call is_tmx,$($2))
raw = $(if $(call is_collected,$1,$2),$(COLLECTED)/$1.$3,$(call side,$($2),$3))

$(foreach name,train dev test archive,$(COLLECTED)/$(name).si $(COLLECTED)/$(name).ta): $$(basename $$@).tsv
	@$(START)
	@cut -f $(if $(filter %.si,$@),1,2) $< > $@.part
	@$(FINISH)

# $(call from_tmx,NAME,VARIABLE)
define from_tmx
$(COLLECTED)/$1.tsv: $($2) $(call setting,$2) | $(TOOLS)
	@$$(START)
	@$(BIN)/sita-align --min-score 0 $$< > $$@.part
	@$$(FINISH)
endef
$(if $(call is_tmx,$(TRAIN)),$(eval $(call from_tmx,train,TRAIN)))
$(if $(call is_tmx,$(DEV)),$(eval $(call from_tmx,dev,DEV)))
$(if $(call is_tmx,$(TEST)),$(eval $(call from_tmx,test,TEST)))

ifneq ($(and $(ARCHIVE),$(MOSES_GOALS)),)
# Documents' names have spaces, so they cannot be prerequisites. A checksum of them all stands in.
ARCHIVE_CONTENT := $(firstword $(shell find -L $(abspath $(ARCHIVE)) -type f -exec cksum {} + | sort | cksum))

$(COLLECTED)/archive.tmx: $(call setting,ARCHIVE_CONTENT) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-align --clean --format tmx $(abspath $(ARCHIVE)) > $@.part
	@$(FINISH)

$(HELD_OUT:%=$(COLLECTED)/%.tsv): $(COLLECTED)/%.tsv: $(COLLECTED)/archive.tmx $(call setting,DEV TEST) | $(TOOLS)
	@$(START)
	@$(BIN)/sita-train hold-out $< --part $* --out $@.part
	@$(FINISH)

# All of it: corpus.mk takes out whatever dev and test have.
$(COLLECTED)/archive.tsv: $(COLLECTED)/archive.tmx | $(TOOLS)
	@$(START)
	@$(BIN)/sita-align --min-score 0 $< > $@.part
	@$(FINISH)
endif
