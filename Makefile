PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
export DO_NOT_TRACK := 1
export DVC_NO_ANALYTICS := 1
export PREFECT_SERVER_ANALYTICS_ENABLED := false
export HF_HUB_DISABLE_TELEMETRY := 1

INSTALLED := .venv/.installed
DEMO := .demo
TIMED := data/documents/inspec.parquet data/documents/duc2001.parquet

.PHONY: demo demo-copy test repro experiments serve profile benchmark

# The real pipeline on the bundled sample, in a copy that git ignores.
demo: $(INSTALLED) demo-copy
	cd $(DEMO) && python -m stages.profile demo && dvc init --no-scm --force --quiet \
		&& dvc config core.check_update false && dvc repro
	@echo "The reports are $(DEMO)/reports/results.md and $(DEMO)/reports/trends/report.md"

demo-copy:
	rm -rf $(DEMO) && mkdir -p $(DEMO)/data
	cp -R dvc.yaml params.yaml .dvcignore pipeline profiles $(DEMO)
	cp -R data/sample $(DEMO)/data

test: $(INSTALLED)
	ruff check .
	ruff format --check .
	mypy
	OMP_NUM_THREADS=1 pytest -n 2 --dist loadfile --no-loadscope-reorder

repro: $(INSTALLED)
	python -m stages.check
	dvc repro

experiments: $(INSTALLED)
	dvc repro experiments/dvc.yaml

serve: $(INSTALLED)
	exec python -m flows.serve

profile: $(INSTALLED)
	python -m stages.profile $(NAME)

# Timings need an idle machine, so they are not DVC stages.
benchmark: $(INSTALLED)
	dvc repro ingest
	keyset benchmark $(TIMED) --method keyset --method keybert --limit 100 --output reports/speed/keybert
	keyset benchmark $(TIMED) --method fast --method yake --method rake --runs 3 --output reports/speed/yake
	python benchmarks/startup.py
	python benchmarks/scale.py

$(INSTALLED): pyproject.toml constraints.txt
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
