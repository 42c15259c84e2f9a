# The benchmarks; docs/benchmarks.md says what SHARED and KENLM hold.

SHARED ?= $(error Set SHARED to the folder of benchmark data; see docs/benchmarks.md)
KENLM ?=

BENCH = $(BIN)/python benchmarks/$(1).py --shared "$(SHARED)"
TYPIST = $(BIN)/python "$(SHARED)/tools/typist.py" --server "$(BIN)/foreword serve"
TEXTS = $(foreach folder,$(1),"$(SHARED)/eval/prediction/$(folder)")
ENGLISH = $(call TEXTS,en/email en/weblog en/reviews en/answers en/govblog en/techblog)

.PHONY: bench bench-typist bench-scale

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
	$(TYPIST) --options '{"prediction": {"workspace": false}}' $(ENGLISH)
	$(TYPIST) --options '{"prediction": {"workspace": false}}' --inline $(ENGLISH)
	$(TYPIST) --options '{"prediction": {"workspace": false}}' $(call TEXTS,ru/news ru/handbook ru/blog en/workspace-new)
	$(TYPIST) --workspace $(call TEXTS,en/workspace en/workspace-new)

bench-scale: .venv/installed-bench
	$(call BENCH,build_scale)

.venv/installed-bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench,report]'
	@touch $@
