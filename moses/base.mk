# Settings, checks and conventions of the Moses targets. Sorts first, so it is read first.
# docs/moses.md describes the variables.

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DELETE_ON_ERROR:
.SECONDEXPANSION:

# Only the command line sets a variable, and only these of the environment reach the tools.
ifneq ($(filter-out help demo test test-plain lint bench %installed,$(MAKECMDGOALS)),)
  KEPT := MOSES_HOME PYTHON VENV PATH HOME TMPDIR LD_LIBRARY_PATH DYLD_% PERL5LIB MAKE% MFLAGS SITA_CREDITS \
    PIP_% %_proxy %_PROXY SSL_% %_CA_BUNDLE CC CXX ANNOY_%
  DOCUMENTED := SRC TGT WORK TRAIN DEV TEST ARCHIVE MONO LISTS TUNER TUNE_ITERATIONS NBEST POP_LIMIT THREADS VECTORS \
    SITA_GLOSSARY SITA_SYSTEM
  INHERITED := $(foreach name,$(.VARIABLES),$(if $(filter environment,$(origin $(name))),$(name)))
  $(foreach name,$(filter $(DOCUMENTED),$(INHERITED)),$(warning $(name) in the environment is not used))
  $(foreach name,$(filter-out $(KEPT),$(INHERITED)),$(eval undefine $(name)))
  export LC_ALL := C
endif

SRC ?= si
TGT ?= $(filter-out $(SRC),si ta)
WORK ?= work/$(SRC)-$(TGT)
THREADS ?= $(shell getconf _NPROCESSORS_ONLN)
TUNER ?= expected
TUNE_ITERATIONS ?= 3
NBEST ?= 100
POP_LIMIT ?= 200

FRAGMENTS := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
MOSES_BIN = $(abspath $(MOSES_HOME))/bin
MOSES_SCRIPTS = $(abspath $(MOSES_HOME))/scripts

SPECIAL := ' " ` $$ \ ; & | < > ( ) [ ] { } * ? ! % : = , \#
unusable = $(or $(word 2,$1),$(strip $(foreach character,$(SPECIAL),$(findstring $(character),$1))))

# Absolute, because moses.ini names its tables by path and tuning changes directory. An unusable path
# is refused below, but must not break the rules on the way, nor `make test` in a folder with spaces.
W := $(if $(call unusable,$(abspath $(WORK))),unusable,$(abspath $(WORK)))
TEXT := $(W)/text
RETRAINED := $(W)/retrained

# The systems with tables of their own, and those that are tuned and scored.
TRAINED := baseline retrained
SYSTEMS := baseline filtered retrained

# The published table's rows. Each differs from `filtered` only in its markup.
TREATMENTS := E1 E2 E3 E4 E2+E3 E2+E4 E1+E2+E3 E1+E2+E4
MARKED := filtered retrained bare $(TREATMENTS)
VARIANTS := baseline $(MARKED)

# A recipe writes $@.part and ends with $(FINISH), so a file under its real name is always whole.
START = mkdir -p $(@D); rm -rf $@.part $@.tmp; echo "making $(@:$(W)/%=$(WORK)/%)" >&2
FINISH = rm -rf $@.tmp $@; mv $@.part $@
# Moses's tools are talkative: `{ tool; } $(LOGGED)` keeps their output, and shows its end on failure.
LOGGED = > $@.log 2>&1 || { tail -n 15 $@.log >&2; echo "the whole log is $@.log" >&2; exit 1; }

# $(call side,PREFIX,LANGUAGE): that side of a corpus, plain or compressed.
side = $(firstword $(foreach file,$1.$2 $(addprefix $1.$2.,gz xz bz2),$(wildcard $(file))))
is_tmx = $(filter %.tmx %.TMX $(addprefix %.tmx.,gz xz bz2),$1)
both = $1.$(SRC) $1.$(TGT)

# $(call setting,NAMES): files that change when those variables do, to remake what depends on them.
setting = $(addprefix $(W)/settings/,$1)
.PHONY: always
is_stale = $(shell [[ -f $1 && "$$(< $1)" == '$2' ]] || echo always)
$(W)/settings/%: $$(call is_stale,$$@,$$($$*))
	@mkdir -p $(@D); echo '$($*)' > $@

MOSES_GOALS := $(filter system tune bleu ablation $(W)/%,$(MAKECMDGOALS))
ifneq ($(MOSES_GOALS),)
check_path = $(if $(call unusable,$2),$(error $1 is "$2": make and Moses's scripts cannot take \
  spaces or shell characters in a path; use a symbolic link))
$(foreach name,MOSES_HOME WORK TRAIN DEV TEST ARCHIVE MONO LISTS VECTORS BIN,$(call check_path,$(name),$($(name))))
$(call check_path,WORK,$(abspath $(WORK)))

# All that make writes in WORK. It must have made whatever is there, and no input may lie there.
OWNED := $(wildcard $(addprefix $(W)/,text settings $(VARIANTS) $(addprefix *.,$(VARIANTS))))
ifneq ($(if $(wildcard $(W)/settings/TRAIN $(W)/settings/SRC),,$(OWNED)),)
$(error WORK=$(WORK) already holds $(notdir $(firstword $(OWNED))), which would be overwritten; choose another WORK)
endif
is_owned = $(filter $(foreach place,$(realpath $(OWNED)),$(place) $(place)/%),$(realpath $(wildcard $1 $1.si* $1.ta*)))
$(foreach name,TRAIN DEV TEST ARCHIVE MONO LISTS VECTORS,$(if $(and $($(name)),$(call is_owned,$($(name)))),\
  $(error $(name)=$($(name)) is among the files that make overwrites in WORK; move it, or choose another WORK)))

ifeq ($(MOSES_HOME),)
$(error MOSES_HOME is not set: give the folder of your Moses, the one that holds bin/moses and scripts/)
endif
MOSES_TOOLS := $(addprefix $(MOSES_BIN)/,moses symal extract score consolidate \
  lexical-reordering-score lmplz build_binary mert extractor kbmira pro evaluator) \
  $(MOSES_SCRIPTS)/training/mert-moses.pl
$(foreach tool,$(MOSES_TOOLS),$(if $(wildcard $(tool)),,\
  $(error MOSES_HOME=$(MOSES_HOME) is not a complete Moses: $(tool) is missing)))

ifeq ($(filter si-ta ta-si,$(SRC)-$(TGT)),)
$(error SRC=$(SRC) TGT=$(TGT): translate from si to ta, or from ta to si)
endif
ifeq ($(filter expected mert mira,$(TUNER)),)
$(error TUNER=$(TUNER): choose expected, mert or mira)
endif

CORPORA := TRAIN $(if $(ARCHIVE)$(filter tune bleu ablation,$(MOSES_GOALS)),DEV) \
  $(if $(ARCHIVE)$(filter bleu ablation,$(MOSES_GOALS)),TEST)
check_side = $(if $($1),,$(error $1 is not set: give $1=prefix for prefix.si and prefix.ta, a TMX file, or ARCHIVE))\
  $(if $(call side,$($1),$2),,\
  $(error $1=$($1): there is no $($1).$2, plain or as .gz, .xz or .bz2))
check_exists = $(if $(wildcard $($1)),,$(error $1=$($1): there is no such file or folder))
check_corpus = $(if $(call is_tmx,$($1)),$(call check_exists,$1),$(call check_side,$1,si)$(call check_side,$1,ta))
$(foreach corpus,$(CORPORA),$(if $(or $($(corpus)),$(if $(ARCHIVE),,needed)),$(call check_corpus,$(corpus))))
ifneq ($(ARCHIVE),)
$(call check_exists,ARCHIVE)
$(if $(filter $(abspath $(ARCHIVE))/%,$(W)/),$(error WORK=$(WORK) is inside ARCHIVE; choose another WORK))
endif
$(if $(MONO),$(call check_side,MONO,$(TGT)))
$(if $(LISTS),$(if $(wildcard $(LISTS)/*),,$(error LISTS=$(LISTS): not a folder with lists in it)))
endif
