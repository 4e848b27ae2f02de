PYTHON ?= python3
# macOS's make 3.81 ignores an exported PATH for simple commands, so recipes name BIN. DVC's stages need the PATH.
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
export DO_NOT_TRACK := 1
export DVC_NO_ANALYTICS := 1
export PREFECT_SERVER_ANALYTICS_ENABLED := false
export HF_HUB_DISABLE_TELEMETRY := 1

INSTALLED := .venv/.installed
DEMO := .demo
CHECK_INPUTS := ingest distil@english
TIMED := data/documents/inspec.parquet data/documents/duc2001.parquet

.PHONY: demo demo-copy test dependencies repro check experiments serve profile benchmark

# The real pipeline on the bundled sample, in a copy that git ignores.
demo: $(INSTALLED) demo-copy
	cd $(DEMO) && "$(BIN)/python" -m stages.profile demo && "$(BIN)/python" -m stages.dependencies
	cd $(DEMO) && "$(BIN)/dvc" repro
	@echo "The reports are $(DEMO)/reports/results.md and $(DEMO)/reports/trends/report.md"

demo-copy:
	rm -rf $(DEMO) && mkdir -p $(DEMO)/data $(DEMO)/.dvc
	cp -R dvc.yaml params.yaml .dvcignore pipeline profiles $(DEMO)
	cp -R data/sample data/labels $(DEMO)/data
	printf '[core]\nno_scm = true\ncheck_update = false\nanalytics = false\n' > $(DEMO)/.dvc/config

test: $(INSTALLED)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/lint-imports"
	"$(BIN)/mypy"
	OMP_NUM_THREADS=1 "$(BIN)/pytest" -n 2 --dist loadfile --no-loadscope-reorder

# Checks params.yaml, and rewrites what is derived: each stage's code, libraries and corpora.
dependencies: $(INSTALLED)
	"$(BIN)/python" -m stages.check
	"$(BIN)/python" -m stages.dependencies

repro: dependencies
	"$(BIN)/dvc" repro

# Scores a change to the default model on the development splits.
check: $(INSTALLED)
	"$(BIN)/python" -m stages.dependencies
	"$(BIN)/dvc" repro $(CHECK_INPUTS)
	"$(BIN)/python" -m stages.model.check

experiments: dependencies
	"$(BIN)/dvc" repro experiments/dvc.yaml

serve: $(INSTALLED)
	exec "$(BIN)/python" -m flows.serve

profile: $(INSTALLED)
	"$(BIN)/python" -m stages.profile $(NAME)
	"$(BIN)/python" -m stages.dependencies

# Timings need an idle machine, so they are not DVC stages.
benchmark: $(INSTALLED)
	"$(BIN)/dvc" repro ingest
	"$(BIN)/keyset" benchmark $(TIMED) --method keyset --method keybert --limit 100 --output reports/speed/keybert
	"$(BIN)/keyset" benchmark $(TIMED) --method fast --method yake --method rake --runs 3 --output reports/speed/yake
	"$(BIN)/python" benchmarks/methods.py
	"$(BIN)/python" benchmarks/encoder.py
	"$(BIN)/python" benchmarks/startup.py
	"$(BIN)/python" benchmarks/scale.py

$(INSTALLED): pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
