# The benchmarks; docs/benchmarks.md says what SHARED and KENLM hold.

SHARED ?= $(error Set SHARED to the folder of benchmark data; see docs/benchmarks.md)
KENLM ?=

BENCH = $(BIN)/python benchmarks/$(1).py --shared "$(SHARED)"
TYPIST = $(BIN)/python "$(SHARED)/tools/typist.py" --server "$(BIN)/foreword serve"
TAB_TYPIST = $(subst /typist.py,/tab_typist.py,$(TYPIST))
BUNDLED = "largeModel": {"enabled": false}
UNHURRIED = "largeModel": {"wait": 60000}
ALONE = "prediction": {"workspace": false}
TEXTS = $(foreach folder,$(1),"$(SHARED)/eval/prediction/$(folder)")
ENGLISH = $(call TEXTS,en/email en/weblog en/reviews en/answers en/govblog en/techblog)

.PHONY: bench bench-typist bench-large bench-scale

bench: .venv/installed-bench
	$(call BENCH,keystrokes) --stress
	$(call BENCH,redaction)
	$(call BENCH,similarity_quality)
	$(call BENCH,similarity_speed)
	$(call BENCH,workspace_stress)
	$(call BENCH,explore)
ifeq ($(KENLM),)
	@echo "To time the builder beside KenLM, set KENLM to the folder with lmplz and build_binary."
else
	$(call BENCH,build_speed) --kenlm "$(KENLM)"
endif

bench-typist: .venv/installed
	$(TYPIST) --options '{$(BUNDLED), $(ALONE)}' $(ENGLISH)
	$(TAB_TYPIST) --options '{$(BUNDLED)}' $(ENGLISH)
	$(TYPIST) --options '{$(BUNDLED), $(ALONE)}' $(call TEXTS,ru/news ru/handbook ru/blog en/workspace-new)
	$(TYPIST) --options '{$(BUNDLED)}' --workspace $(call TEXTS,en/workspace en/workspace-new)

bench-large: .venv/installed-bench
	$(BIN)/foreword large-model install
	$(call BENCH,large_model)
	$(TAB_TYPIST) --options '{$(UNHURRIED)}' $(ENGLISH)
	$(TYPIST) --options '{$(UNHURRIED), $(ALONE)}' $(ENGLISH) $(call TEXTS,en/workspace-new)
	$(TYPIST) --options '{$(UNHURRIED)}' --workspace $(call TEXTS,en/workspace en/workspace-new)

bench-scale: .venv/installed-bench
	$(call BENCH,build_scale)

.venv/installed-bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench,large,report]'
	@touch $@
