# Write only a stage's data by hand. `make dependencies` derives the rest: its code and libraries from its imports,
# and the corpora that its settings name. See docs/pipeline.md.
stages:
  fetch:
    cmd: python -m stages.fetch
    deps:
      - data/labels/agnews.jsonl # derived from here on
      - data/labels/bosque.jsonl
      - data/labels/ewt.jsonl
      - data/labels/gnad.jsonl
      - data/labels/kpcrowd.jsonl
      - data/labels/onestop.jsonl
      - data/labels/onestop.registry.txt
      - data/labels/wikinews.jsonl
      - pipeline/keyset/fingerprint.py
      - pipeline/keyset/storage.py
      - pipeline/stages/fetch.py
    params:
      - fetch.sources
      - ingest
      - libraries.yaml: [pyarrow]
    outs:
      - data/raw:
          persist: true
      - data/pins

  ingest:
    foreach: ${ingest}
    do:
      cmd: python -m stages.ingest ${key}
      deps:
        - data/pins/${key}.txt
        - pipeline/keyset/records.py # derived from here on
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/english.py
        - pipeline/keyset/text/frequency.py
        - pipeline/keyset/text/languages.py
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/keyset/text/tokens.py
        - pipeline/stages/corpora.py
        - pipeline/stages/documents.py
        - pipeline/stages/ingest.py
        - pipeline/stages/treebank.py
      params:
        - ingest.${key}
        - libraries.yaml: [msgpack, nltk, numpy, pyarrow, pystemmer, textblob, wordfreq]
      outs:
        - data/documents/${key}.parquet

  benchmark:
    foreach: ${benchmarks}
    do:
      cmd: python -m stages.benchmark ${key}
      deps:
        - ${item.table}
        - pipeline/keyset/readers/bibliographies.py # derived from here on
        - pipeline/keyset/readers/cells.py
        - pipeline/keyset/readers/documents.py
        - pipeline/keyset/readers/files.py
        - pipeline/keyset/readers/grids.py
        - pipeline/keyset/readers/header.py
        - pipeline/keyset/readers/keyed.py
        - pipeline/keyset/readers/kinds.py
        - pipeline/keyset/readers/labelled.py
        - pipeline/keyset/readers/packed.py
        - pipeline/keyset/readers/pages.py
        - pipeline/keyset/readers/parquet.py
        - pipeline/keyset/readers/pdf.py
        - pipeline/keyset/readers/repeats.py
        - pipeline/keyset/readers/subtitles.py
        - pipeline/keyset/readers/table.py
        - pipeline/keyset/readers/workbooks.py
        - pipeline/keyset/records.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/frequency.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/keyset/text/tokens.py
        - pipeline/stages/benchmark.py
        - pipeline/stages/documents.py
      params:
        - benchmarks.${key}
        - libraries.yaml: [bibtexparser, charset-normalizer, defusedxml, lxml, mammoth, msgpack, nltk, openpyxl, pyarrow, pylatexenc, pypdf, rispy, webvtt-py, wordfreq]
      outs:
        - data/benchmarks/${key}.parquet

  candidates:
    matrix:
      pattern: ${candidates.patterns}
      extent: ["512", whole]
    cmd: python -m stages.candidates ${item.pattern} ${item.extent}
    deps:
      - data/benchmarks
      - pipeline/keyset/records.py # derived from here on
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/candidates.py
    params:
      - benchmarks
      - candidates.truncate_at
      - libraries.yaml: [nltk, pyarrow, pystemmer, textblob]
    outs:
      - data/candidates/${item.pattern}-${item.extent}.parquet

  # The span model of keyset and fast.
  distil:
    foreach: ${distil}
    do:
      cmd: python -m stages.model.distil ${key}
      deps:
        - pipeline/keyset/encoders/bert.py # derived from here on
        - pipeline/keyset/encoders/hub.py
        - pipeline/keyset/encoders/lower_layers.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/keyset/encoders/static.py
        - pipeline/stages/model/distil.py
      params:
        - distil.${key}
        - libraries.yaml: [numpy, onnx, onnxruntime, safetensors, tokenizers, torch, transformers, wordfreq]
      outs:
        - data/models/vectors/${key}.safetensors

  train:
    foreach: ${train}
    do:
      cmd: python -m stages.model.train ${key}
      deps:
        - data/models/vectors/${item.vectors}.safetensors
        - data/labels/noun-phrases
        - data/documents/inspec.parquet # derived from here on
        - data/documents/semeval2010.parquet
        - data/documents/kpcrowd.parquet
        - data/documents/onestop.parquet
        - data/documents/wikinews.parquet
        - data/documents/agnews.parquet
        - data/documents/ewt.parquet
        - data/documents/acm.parquet
        - data/documents/papyrus-fr.parquet
        - data/documents/gnad.parquet
        - data/documents/bosque.parquet
        - data/labels/agnews.jsonl
        - data/labels/noun-phrases/de.txt
        - data/labels/noun-phrases/en.txt
        - data/labels/noun-phrases/es.txt
        - data/labels/noun-phrases/fi.txt
        - data/labels/noun-phrases/fr.txt
        - data/labels/noun-phrases/id.txt
        - data/labels/noun-phrases/it.txt
        - data/labels/noun-phrases/nl.txt
        - data/labels/noun-phrases/pl.txt
        - data/labels/noun-phrases/ru.txt
        - data/labels/noun-phrases/sv.txt
        - data/labels/noun-phrases/tr.txt
        - pipeline/keyset/encoders/bert.py
        - pipeline/keyset/encoders/hub.py
        - pipeline/keyset/encoders/lower_layers.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/keyset/encoders/static.py
        - pipeline/keyset/model/batches.py
        - pipeline/keyset/model/choosing.py
        - pipeline/keyset/model/facts.py
        - pipeline/keyset/model/features.py
        - pipeline/keyset/model/network.py
        - pipeline/keyset/model/network_files.py
        - pipeline/keyset/model/operations.py
        - pipeline/keyset/model/spans.py
        - pipeline/keyset/model/states.py
        - pipeline/keyset/model/tokens.py
        - pipeline/keyset/model/training/examples.py
        - pipeline/keyset/model/training/loop.py
        - pipeline/keyset/model/training/schedule.py
        - pipeline/keyset/model/weights.py
        - pipeline/keyset/model/words.py
        - pipeline/keyset/records.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/cleanup.py
        - pipeline/keyset/text/english.py
        - pipeline/keyset/text/frequency.py
        - pipeline/keyset/text/languages.py
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/stages/model/common.py
        - pipeline/stages/model/mixture.py
        - pipeline/stages/model/train.py
        - pipeline/stages/treebank.py
      params:
        - mixtures
        - train.${key}
        - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, threadpoolctl, tokenizers, torch, wordfreq]
      outs:
        - data/models/networks/${key}.safetensors
        - data/curves/span-${key}.json

  tune:
    cmd: python -m stages.model.tune
    deps:
      - data/models/networks
      - data/models/vectors
      - data/documents/inspec.parquet # derived from here on
      - data/documents/semeval2010.parquet
      - data/documents/kpcrowd.parquet
      - data/documents/onestop.parquet
      - data/documents/wikinews.parquet
      - data/documents/agnews.parquet
      - data/documents/ewt.parquet
      - data/documents/papyrus-fr.parquet
      - data/documents/gnad.parquet
      - data/documents/bosque.parquet
      - pipeline/keyset/encoders/bert.py
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/model/batches.py
      - pipeline/keyset/model/choosing.py
      - pipeline/keyset/model/facts.py
      - pipeline/keyset/model/features.py
      - pipeline/keyset/model/measuring.py
      - pipeline/keyset/model/network.py
      - pipeline/keyset/model/network_files.py
      - pipeline/keyset/model/operations.py
      - pipeline/keyset/model/scorer.py
      - pipeline/keyset/model/spans.py
      - pipeline/keyset/model/states.py
      - pipeline/keyset/model/tokens.py
      - pipeline/keyset/model/training/examples.py
      - pipeline/keyset/model/training/schedule.py
      - pipeline/keyset/model/training/tuning.py
      - pipeline/keyset/model/vocabulary.py
      - pipeline/keyset/model/weights.py
      - pipeline/keyset/model/words.py
      - pipeline/keyset/records.py
      - pipeline/keyset/scoring/f1.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/cleanup.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/porter.py
      - pipeline/stages/model/common.py
      - pipeline/stages/model/held.py
      - pipeline/stages/model/mixture.py
      - pipeline/stages/model/tune.py
      - pipeline/stages/treebank.py
    params:
      - tune
      - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, wordfreq]
    outs: [data/models/keyset, data/scores/model/development.json]

  ship:
    cmd: python -m stages.model.ship pipeline/keyset/model/shipped
    deps:
      - data/models/keyset
      - pipeline/stages/model/ship.py # derived from here on
    outs:
      - pipeline/keyset/model/shipped:
          cache: false

  ablate:
    foreach: ${ablation.models}
    do:
      cmd: python -m stages.model.ablate ${item}
      deps:
        - data/models/vectors
        - data/labels/noun-phrases
        - data/documents/inspec.parquet # derived from here on
        - data/documents/semeval2010.parquet
        - data/documents/kpcrowd.parquet
        - data/documents/onestop.parquet
        - data/documents/wikinews.parquet
        - data/documents/agnews.parquet
        - data/documents/ewt.parquet
        - data/documents/acm.parquet
        - data/documents/papyrus-fr.parquet
        - data/documents/gnad.parquet
        - data/documents/bosque.parquet
        - data/labels/agnews.jsonl
        - data/labels/noun-phrases/de.txt
        - data/labels/noun-phrases/en.txt
        - data/labels/noun-phrases/es.txt
        - data/labels/noun-phrases/fi.txt
        - data/labels/noun-phrases/fr.txt
        - data/labels/noun-phrases/id.txt
        - data/labels/noun-phrases/it.txt
        - data/labels/noun-phrases/nl.txt
        - data/labels/noun-phrases/pl.txt
        - data/labels/noun-phrases/ru.txt
        - data/labels/noun-phrases/sv.txt
        - data/labels/noun-phrases/tr.txt
        - pipeline/keyset/bulk/garbage.py
        - pipeline/keyset/bulk/workers.py
        - pipeline/keyset/encoders/bert.py
        - pipeline/keyset/encoders/hub.py
        - pipeline/keyset/encoders/lower_layers.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/keyset/encoders/static.py
        - pipeline/keyset/model/batches.py
        - pipeline/keyset/model/choosing.py
        - pipeline/keyset/model/facts.py
        - pipeline/keyset/model/features.py
        - pipeline/keyset/model/measuring.py
        - pipeline/keyset/model/network.py
        - pipeline/keyset/model/network_files.py
        - pipeline/keyset/model/operations.py
        - pipeline/keyset/model/scorer.py
        - pipeline/keyset/model/spans.py
        - pipeline/keyset/model/states.py
        - pipeline/keyset/model/tokens.py
        - pipeline/keyset/model/training/examples.py
        - pipeline/keyset/model/training/loop.py
        - pipeline/keyset/model/training/schedule.py
        - pipeline/keyset/model/training/tuning.py
        - pipeline/keyset/model/vocabulary.py
        - pipeline/keyset/model/weights.py
        - pipeline/keyset/model/words.py
        - pipeline/keyset/records.py
        - pipeline/keyset/scoring/f1.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/cleanup.py
        - pipeline/keyset/text/english.py
        - pipeline/keyset/text/frequency.py
        - pipeline/keyset/text/languages.py
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/stages/model/ablate.py
        - pipeline/stages/model/common.py
        - pipeline/stages/model/held.py
        - pipeline/stages/model/mixture.py
        - pipeline/stages/model/tune.py
        - pipeline/stages/treebank.py
      params:
        - ablation.epochs
        - mixtures
        - train
        - tune
        - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, threadpoolctl, tokenizers, torch, wordfreq]
      outs:
        - data/scores/model/ablation-${item}.json

  score_fit:
    foreach: ${score_fit}
    do:
      cmd: python -m stages.model.score_fit ${key}
      deps:
        - data/models/keyset
        - data/raw/${item.table}
        - pipeline/keyset/encoders/bert.py # derived from here on
        - pipeline/keyset/encoders/hub.py
        - pipeline/keyset/encoders/lower_layers.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/keyset/encoders/static.py
        - pipeline/keyset/model/adjusting.py
        - pipeline/keyset/model/batches.py
        - pipeline/keyset/model/choosing.py
        - pipeline/keyset/model/facts.py
        - pipeline/keyset/model/features.py
        - pipeline/keyset/model/measuring.py
        - pipeline/keyset/model/network.py
        - pipeline/keyset/model/network_files.py
        - pipeline/keyset/model/operations.py
        - pipeline/keyset/model/scorer.py
        - pipeline/keyset/model/spans.py
        - pipeline/keyset/model/states.py
        - pipeline/keyset/model/tokens.py
        - pipeline/keyset/model/training/schedule.py
        - pipeline/keyset/model/vocabulary.py
        - pipeline/keyset/model/weights.py
        - pipeline/keyset/model/words.py
        - pipeline/keyset/records.py
        - pipeline/keyset/scoring/f1.py
        - pipeline/keyset/scoring/intervals.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/cleanup.py
        - pipeline/keyset/text/english.py
        - pipeline/keyset/text/frequency.py
        - pipeline/keyset/text/languages.py
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/stages/corpora.py
        - pipeline/stages/model/common.py
        - pipeline/stages/model/score_fit.py
        - pipeline/stages/treebank.py
      params:
        - score_fit.${key}
        - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, scipy, textblob, tokenizers, wordfreq]
      outs:
        - data/scores/model/fit-${key}.json

  score_languages:
    foreach: ${score_languages.methods}
    do:
      cmd: python -m stages.model.score_languages ${key}
      deps:
        - data/documents/papyrus-fr.parquet # derived from here on
        - data/documents/gnad.parquet
        - data/documents/bosque.parquet
        - pipeline/keyset/encoders/bert.py
        - pipeline/keyset/encoders/hub.py
        - pipeline/keyset/encoders/keybert_backend.py
        - pipeline/keyset/encoders/lower_layers.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/keyset/extractors/${key}.py
        - pipeline/keyset/extractors/arguments.py
        - pipeline/keyset/extractors/base.py
        - pipeline/keyset/extractors/extractor.py
        - pipeline/keyset/extractors/registry.py
        - pipeline/keyset/records.py
        - pipeline/keyset/scoring/f1.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/blocklist.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/detection.py
        - pipeline/keyset/text/english.py
        - pipeline/keyset/text/frequency.py
        - pipeline/keyset/text/languages.py
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/patterns.py
        - pipeline/keyset/text/porter.py
        - pipeline/keyset/text/spans.py
        - pipeline/keyset/text/stems.py
        - pipeline/keyset/text/tagger.py
        - pipeline/keyset/text/tokens.py
        - pipeline/stages/model/score_languages.py
      params:
        - score_languages.corpora
        - score_languages.methods.${key}
        - libraries.yaml: [keybert, msgpack, nltk, numpy, onnx, onnxruntime, py3langid, pyarrow, pystemmer, scikit-learn, sentence-transformers, textblob, tokenizers, torch, wordfreq, yake]
      outs:
        - data/scores/model/baseline-${key}.json

  report_model:
    cmd: python -m stages.model.report
    deps:
      - data/scores/model
      - pipeline/keyset/render/markdown.py # derived from here on
      - pipeline/keyset/render/terminal.py
      - pipeline/keyset/scoring/f1.py
      - pipeline/keyset/scoring/intervals.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/porter.py
      - pipeline/stages/model/report.py
    params:
      - ablation
      - libraries.yaml: [nltk, numpy, pandas, pyarrow]
    metrics:
      - reports/model-metrics.json:
          cache: false
    outs:
      - reports/model.md:
          cache: false

  # SetMatch. Only the profiles `literal` and `paper` have unions to propose.
  propose:
    foreach: ${setmatch_unions.benchmarks}
    do:
      cmd: python -m stages.setmatch.propose ${key}
      deps:
        - data/benchmarks
        - pipeline/keyset/encoders/bert.py # derived from here on
        - pipeline/keyset/encoders/hub.py
        - pipeline/keyset/encoders/keybert_backend.py
        - pipeline/keyset/encoders/lower_layers.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/keyset/encoders/transformer.py
        - pipeline/keyset/records.py
        - pipeline/keyset/setmatch/generator.py
        - pipeline/keyset/setmatch/keybert.py
        - pipeline/keyset/setmatch/strategies.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/patterns.py
        - pipeline/keyset/text/porter.py
        - pipeline/keyset/text/stems.py
        - pipeline/keyset/text/tagger.py
        - pipeline/keyset/text/tokens.py
        - pipeline/stages/setmatch/propose.py
      params:
        - benchmarks
        - proposers
        - setmatch_unions.benchmarks.${key}
        - libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, textblob, tokenizers, torch, transformers]
      outs:
        - data/candidates/${key}.parquet
        - data/candidates/a1+${key}.parquet

  prune_training:
    cmd: python -m stages.setmatch.prune_training
    deps:
      - data/documents/inspec.parquet # derived from here on
      - data/documents/kpcrowd.parquet
      - pipeline/keyset/encoders/bert.py
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/cues.py
      - pipeline/keyset/setmatch/generator.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/keybert.py
      - pipeline/keyset/setmatch/pairs.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/setmatch/files.py
      - pipeline/stages/setmatch/prune_training.py
    params:
      - proposers
      - prune
      - setmatch_texts
      - libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, textblob, tokenizers, torch, transformers]
    outs: [data/pools/training.parquet]

  prune:
    cmd: python -m stages.setmatch.prune
    deps:
      - data/benchmarks
      - data/candidates
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/cues.py
      - pipeline/keyset/setmatch/generator.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/keybert.py
      - pipeline/keyset/setmatch/pairs.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/setmatch/files.py
      - pipeline/stages/setmatch/propose.py
      - pipeline/stages/setmatch/prune.py
      - pipeline/stages/setmatch/prune_training.py
    params:
      - benchmarks
      - prune
      - setmatch_unions
      - libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, textblob, tokenizers, torch, transformers]
    outs: [data/pools/test]

  train_set_function:
    cmd: python -m stages.setmatch.train_set_function
    deps:
      - data/pools/training.parquet
      - data/documents/inspec.parquet # derived from here on
      - data/documents/kpcrowd.parquet
      - pipeline/keyset/encoders/bert.py
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/cues.py
      - pipeline/keyset/setmatch/generator.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/keybert.py
      - pipeline/keyset/setmatch/loop.py
      - pipeline/keyset/setmatch/losses.py
      - pipeline/keyset/setmatch/pairs.py
      - pipeline/keyset/setmatch/pooled_function.py
      - pipeline/keyset/setmatch/pooled_training.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/set_function.py
      - pipeline/keyset/setmatch/set_training.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/setmatch/weights.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/setmatch/files.py
      - pipeline/stages/setmatch/train_set_function.py
    params:
      - setmatch_texts
      - train_set_function
      - libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, torch, transformers]
    outs: [data/models/set-function, data/curves/set-function.csv]

  train_agent:
    cmd: python -m stages.setmatch.train_agent
    deps:
      - data/models/set-function
      - data/pools/training.parquet
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/fingerprint.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/agent.py
      - pipeline/keyset/setmatch/agent_training.py
      - pipeline/keyset/setmatch/cues.py
      - pipeline/keyset/setmatch/generator.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/keybert.py
      - pipeline/keyset/setmatch/loop.py
      - pipeline/keyset/setmatch/pairs.py
      - pipeline/keyset/setmatch/pooled_function.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/rewards.py
      - pipeline/keyset/setmatch/set_function.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/setmatch/weights.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/setmatch/files.py
      - pipeline/stages/setmatch/prune_training.py
      - pipeline/stages/setmatch/train_agent.py
    params:
      - prune
      - train_agent
      - libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, torch, transformers]
    outs: [data/models/setmatch, data/curves/agent.csv]

  ship_setmatch:
    cmd: python -m stages.setmatch.ship data/models/setmatch pipeline/keyset/setmatch/shipped
    deps:
      - data/models/setmatch
      - pipeline/stages/setmatch/ship.py # derived from here on
    outs:
      - pipeline/keyset/setmatch/shipped:
          cache: false

  extract_setmatch:
    cmd: python -m stages.setmatch.extract
    deps:
      - data/models/setmatch
      - data/pools/test
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/agent.py
      - pipeline/keyset/setmatch/cues.py
      - pipeline/keyset/setmatch/generator.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/keybert.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/scores.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/setmatch/weights.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/setmatch/extract.py
      - pipeline/stages/setmatch/files.py
    params:
      - benchmarks
      - libraries.yaml: [keybert, msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, torch, transformers, wordfreq]
    outs: [data/predictions/setmatch]

  # The methods of one block share their dependencies, apart from each one's own file.
  extract_keyset:
    matrix:
      method: [keyset, fast]
      benchmark: ${benchmarks}
    cmd: python -m stages.extract ${item.method} ${item.benchmark}
    deps:
      - data/benchmarks/${item.benchmark}.parquet
      - data/models/keyset
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/extractors/${item.method}.py
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/model/batches.py
      - pipeline/keyset/model/choosing.py
      - pipeline/keyset/model/facts.py
      - pipeline/keyset/model/features.py
      - pipeline/keyset/model/network.py
      - pipeline/keyset/model/network_files.py
      - pipeline/keyset/model/operations.py
      - pipeline/keyset/model/ranking.py
      - pipeline/keyset/model/scorer.py
      - pipeline/keyset/model/spans.py
      - pipeline/keyset/model/states.py
      - pipeline/keyset/model/tokens.py
      - pipeline/keyset/model/v1/document.py
      - pipeline/keyset/model/v1/features.py
      - pipeline/keyset/model/v1/markup.py
      - pipeline/keyset/model/v1/network.py
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/model/v1/pool.py
      - pipeline/keyset/model/v1/ranker.py
      - pipeline/keyset/model/v1/reading.py
      - pipeline/keyset/model/v1/search.py
      - pipeline/keyset/model/v1/set_function.py
      - pipeline/keyset/model/v1/spacy_tagger.py
      - pipeline/keyset/model/v1/static.py
      - pipeline/keyset/model/v1/weights.py
      - pipeline/keyset/model/vocabulary.py
      - pipeline/keyset/model/weights.py
      - pipeline/keyset/model/words.py
      - pipeline/keyset/records.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/cleanup.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/extract.py
    params:
      - methods.${item.method}
      - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, py3langid, pyarrow, pystemmer, safetensors, spacy, textblob, threadpoolctl, tokenizers, wordfreq]
    outs:
      - data/predictions/${item.method}/${item.benchmark}.parquet

  extract:
    matrix:
      method: ${extract.methods}
      benchmark: ${benchmarks}
    cmd: python -m stages.extract ${item.method} ${item.benchmark}
    deps:
      - data/benchmarks/${item.benchmark}.parquet
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/extractors/${item.method}.py
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/keygames.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/spans.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/extract.py
    params:
      - methods.${item.method}
      - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, py3langid, pyarrow, pystemmer, rake-nltk, scikit-learn, textblob, tokenizers, wordfreq, yake]
    outs:
      - data/predictions/${item.method}/${item.benchmark}.parquet

  extract_keybert:
    matrix:
      method: ${extract.keybert}
      benchmark: ${benchmarks}
    cmd: python -m stages.extract ${item.method} ${item.benchmark}
    deps:
      - data/benchmarks/${item.benchmark}.parquet
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/keybert.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/records.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/spans.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/extract.py
    params:
      - methods.${item.method}
      - libraries.yaml: [keybert, msgpack, nltk, numpy, onnx, onnxruntime, py3langid, pyarrow, pystemmer, scikit-learn, sentence-transformers, textblob, tokenizers, torch, wordfreq]
    outs:
      - data/predictions/${item.method}/${item.benchmark}.parquet

  extract_jointgl:
    matrix:
      method: [jointgl]
      benchmark: ${benchmarks}
    cmd: python -m stages.extract ${item.method} ${item.benchmark}
    deps:
      - data/benchmarks/${item.benchmark}.parquet
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/extractors/${item.method}.py
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/pretrained.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/records.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/extract.py
    params:
      - methods.${item.method}
      - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, py3langid, pyarrow, pystemmer, textblob, tokenizers, torch, transformers, wordfreq]
    outs:
      - data/predictions/${item.method}/${item.benchmark}.parquet

  score:
    foreach: ${score.methods}
    do:
      cmd: python -m stages.score ${item}
      deps:
        - data/benchmarks
        - data/predictions/${item}
        - pipeline/keyset/records.py # derived from here on
        - pipeline/keyset/scoring/diversity.py
        - pipeline/keyset/scoring/f1.py
        - pipeline/keyset/scoring/intervals.py
        - pipeline/keyset/scoring/recall.py
        - pipeline/keyset/storage.py
        - pipeline/keyset/tables.py
        - pipeline/keyset/text/caching.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/keyset/text/tokens.py
        - pipeline/stages/score.py
      params:
        - benchmarks
        - libraries.yaml: [nltk, numpy, pyarrow, rapidfuzz]
      outs:
        - data/scores/methods/${item}.json

  score_data:
    cmd: python -m stages.score_data
    deps:
      - data/benchmarks
      - data/candidates
      - data/models/vectors/english.safetensors
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/model/batches.py
      - pipeline/keyset/model/choosing.py
      - pipeline/keyset/model/facts.py
      - pipeline/keyset/model/features.py
      - pipeline/keyset/model/network_files.py
      - pipeline/keyset/model/operations.py
      - pipeline/keyset/model/spans.py
      - pipeline/keyset/model/states.py
      - pipeline/keyset/model/tokens.py
      - pipeline/keyset/model/training/schedule.py
      - pipeline/keyset/model/weights.py
      - pipeline/keyset/model/words.py
      - pipeline/keyset/records.py
      - pipeline/keyset/scoring/diversity.py
      - pipeline/keyset/scoring/f1.py
      - pipeline/keyset/scoring/recall.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/cleanup.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/candidates.py
      - pipeline/stages/model/common.py
      - pipeline/stages/score_data.py
    params:
      - benchmarks
      - candidates.truncate_at
      - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, rapidfuzz, safetensors, textblob, tokenizers, wordfreq]
    outs: [data/scores/data.json]

  report:
    cmd: python -m stages.report
    deps:
      - data/scores/methods
      - data/scores/data.json
      - pipeline/keyset/encoders/bert.py # derived from here on
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/extractors/jointgl.py
      - pipeline/keyset/extractors/keybert.py
      - pipeline/keyset/extractors/keygames.py
      - pipeline/keyset/extractors/keyset.py
      - pipeline/keyset/extractors/pretrained.py
      - pipeline/keyset/extractors/rake.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/extractors/setmatch.py
      - pipeline/keyset/extractors/supervised.py
      - pipeline/keyset/extractors/tfidf.py
      - pipeline/keyset/extractors/yake.py
      - pipeline/keyset/model/batches.py
      - pipeline/keyset/model/choosing.py
      - pipeline/keyset/model/facts.py
      - pipeline/keyset/model/features.py
      - pipeline/keyset/model/network.py
      - pipeline/keyset/model/network_files.py
      - pipeline/keyset/model/operations.py
      - pipeline/keyset/model/ranking.py
      - pipeline/keyset/model/scorer.py
      - pipeline/keyset/model/spans.py
      - pipeline/keyset/model/states.py
      - pipeline/keyset/model/tokens.py
      - pipeline/keyset/model/v1/document.py
      - pipeline/keyset/model/v1/features.py
      - pipeline/keyset/model/v1/markup.py
      - pipeline/keyset/model/v1/network.py
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/model/v1/pool.py
      - pipeline/keyset/model/v1/ranker.py
      - pipeline/keyset/model/v1/reading.py
      - pipeline/keyset/model/v1/search.py
      - pipeline/keyset/model/v1/set_function.py
      - pipeline/keyset/model/v1/spacy_tagger.py
      - pipeline/keyset/model/v1/static.py
      - pipeline/keyset/model/v1/weights.py
      - pipeline/keyset/model/vocabulary.py
      - pipeline/keyset/model/weights.py
      - pipeline/keyset/model/words.py
      - pipeline/keyset/records.py
      - pipeline/keyset/render/figures.py
      - pipeline/keyset/render/markdown.py
      - pipeline/keyset/render/terminal.py
      - pipeline/keyset/scoring/diversity.py
      - pipeline/keyset/scoring/f1.py
      - pipeline/keyset/scoring/intervals.py
      - pipeline/keyset/scoring/recall.py
      - pipeline/keyset/setmatch/agent.py
      - pipeline/keyset/setmatch/cues.py
      - pipeline/keyset/setmatch/default.py
      - pipeline/keyset/setmatch/generator.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/keybert.py
      - pipeline/keyset/setmatch/keygames.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/scores.py
      - pipeline/keyset/setmatch/shipped
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/setmatch/weights.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/tables.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/cleanup.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/spans.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/stages/report.py
      - pipeline/stages/reports/benchmarks/comparison.py
      - pipeline/stages/reports/benchmarks/figure.py
      - pipeline/stages/reports/benchmarks/page.py
      - pipeline/stages/reports/benchmarks/parts.py
      - pipeline/stages/reports/benchmarks/results.py
      - pipeline/stages/reports/setmatch/published.py
      - pipeline/stages/reports/setmatch/summary.py
      - pipeline/stages/score.py
    params:
      - benchmarks
      - score
      - report
      - methods
      - proposers
      - prune
      - setmatch_unions
      - train_set_function
      - libraries.yaml: [keybert, matplotlib, msgpack, nltk, numpy, onnx, onnxruntime, pandas, pyarrow, pystemmer, rake-nltk, rapidfuzz, safetensors, scikit-learn, sentence-transformers, spacy, textblob, threadpoolctl, tokenizers, torch, transformers, wordfreq, yake]
    metrics:
      - reports/metrics.json:
          cache: false
    outs:
      - reports/mean-f1.json:
          cache: false
      - reports/results.md:
          cache: false
      - reports/details.md:
          cache: false
      - reports/results.png:
          cache: false

  # Evaluation by real searches.
  trends-posts:
    foreach: ${trends_split.posts}
    do:
      cmd: python -m stages.trends.inputs "${item}" "data/trends/inputs/posts-${item}.txt"
      deps:
        - ${item}
        - pipeline/keyset/fingerprint.py # derived from here on
        - pipeline/keyset/storage.py
        - pipeline/stages/trends/inputs.py
      params:
        - libraries.yaml: [pyarrow]
      outs:
        - data/trends/inputs/posts-${item}.txt

  trends-searches:
    foreach: ${trends_split.searches}
    do:
      cmd: python -m stages.trends.inputs "${item}" "data/trends/inputs/searches-${item}.txt"
      deps:
        - ${item}
        - pipeline/keyset/fingerprint.py # derived from here on
        - pipeline/keyset/storage.py
        - pipeline/stages/trends/inputs.py
      params:
        - libraries.yaml: [pyarrow]
      outs:
        - data/trends/inputs/searches-${item}.txt

  trends-aliases:
    foreach: ${trends_split.aliases}
    do:
      cmd: python -m stages.trends.inputs "${item}" "data/trends/inputs/aliases-${item}.txt"
      deps:
        - ${item}
        - pipeline/keyset/fingerprint.py # derived from here on
        - pipeline/keyset/storage.py
        - pipeline/stages/trends/inputs.py
      params:
        - libraries.yaml: [pyarrow]
      outs:
        - data/trends/inputs/aliases-${item}.txt

  trends-split:
    cmd: python -m stages.trends.split
    deps:
      - data/trends/inputs
      - pipeline/keyset/corpus/spool.py # derived from here on
      - pipeline/keyset/corpus/words.py
      - pipeline/keyset/readers/bibliographies.py
      - pipeline/keyset/readers/cells.py
      - pipeline/keyset/readers/dates.py
      - pipeline/keyset/readers/exports.py
      - pipeline/keyset/readers/files.py
      - pipeline/keyset/readers/grids.py
      - pipeline/keyset/readers/header.py
      - pipeline/keyset/readers/hourly.py
      - pipeline/keyset/readers/keyed.py
      - pipeline/keyset/readers/keywords.py
      - pipeline/keyset/readers/kinds.py
      - pipeline/keyset/readers/packed.py
      - pipeline/keyset/readers/parquet.py
      - pipeline/keyset/readers/posts.py
      - pipeline/keyset/readers/repeats.py
      - pipeline/keyset/readers/searches.py
      - pipeline/keyset/readers/table.py
      - pipeline/keyset/readers/workbooks.py
      - pipeline/keyset/readers/zones.py
      - pipeline/keyset/records.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/trends/aliases.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/shards.py
      - pipeline/keyset/trends/survey.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/trends/top_searches.py
      - pipeline/keyset/trends/weeks.py
      - pipeline/stages/trends/paths.py
      - pipeline/stages/trends/split.py
    params:
      - trends_split
      - libraries.yaml: [bibtexparser, charset-normalizer, defusedxml, msgpack, nltk, numpy, openpyxl, py3langid, pyarrow, pylatexenc, pystemmer, python-dateutil, rispy, textblob, wordfreq]
    outs:
      - data/trends/posts
      - data/trends/survey.json

  trends-versions:
    cmd: python -m stages.trends.versions
    deps:
      - data/models/keyset
      - pipeline/keyset/model/shipped
      - pipeline/keyset/corpus/spool.py # derived from here on
      - pipeline/keyset/encoders/bert.py
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/extractors/keyset.py
      - pipeline/keyset/extractors/rake.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/extractors/tfidf.py
      - pipeline/keyset/extractors/yake.py
      - pipeline/keyset/fingerprint.py
      - pipeline/keyset/model/batches.py
      - pipeline/keyset/model/choosing.py
      - pipeline/keyset/model/facts.py
      - pipeline/keyset/model/features.py
      - pipeline/keyset/model/network.py
      - pipeline/keyset/model/network_files.py
      - pipeline/keyset/model/operations.py
      - pipeline/keyset/model/ranking.py
      - pipeline/keyset/model/scorer.py
      - pipeline/keyset/model/spans.py
      - pipeline/keyset/model/states.py
      - pipeline/keyset/model/tokens.py
      - pipeline/keyset/model/v1/document.py
      - pipeline/keyset/model/v1/features.py
      - pipeline/keyset/model/v1/markup.py
      - pipeline/keyset/model/v1/network.py
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/model/v1/pool.py
      - pipeline/keyset/model/v1/ranker.py
      - pipeline/keyset/model/v1/reading.py
      - pipeline/keyset/model/v1/search.py
      - pipeline/keyset/model/v1/set_function.py
      - pipeline/keyset/model/v1/spacy_tagger.py
      - pipeline/keyset/model/v1/static.py
      - pipeline/keyset/model/v1/weights.py
      - pipeline/keyset/model/vocabulary.py
      - pipeline/keyset/model/weights.py
      - pipeline/keyset/model/words.py
      - pipeline/keyset/readers/bibliographies.py
      - pipeline/keyset/readers/cells.py
      - pipeline/keyset/readers/dates.py
      - pipeline/keyset/readers/files.py
      - pipeline/keyset/readers/grids.py
      - pipeline/keyset/readers/header.py
      - pipeline/keyset/readers/keyed.py
      - pipeline/keyset/readers/kinds.py
      - pipeline/keyset/readers/packed.py
      - pipeline/keyset/readers/parquet.py
      - pipeline/keyset/readers/table.py
      - pipeline/keyset/readers/workbooks.py
      - pipeline/keyset/readers/zones.py
      - pipeline/keyset/records.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/cleanup.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/spans.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/counts.py
      - pipeline/keyset/trends/pooled.py
      - pipeline/keyset/trends/references.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/trends/versions.py
      - pipeline/keyset/trends/weeks.py
      - pipeline/stages/trends/paths.py
      - pipeline/stages/trends/store.py
      - pipeline/stages/trends/versions.py
    params:
      - trends_count
      - trends_stages
      - libraries.yaml: [bibtexparser, charset-normalizer, defusedxml, keybert, msgpack, nltk, numpy, onnx, onnxruntime, openpyxl, py3langid, pyarrow, pylatexenc, pystemmer, python-dateutil, rake-nltk, rispy, safetensors, scikit-learn, spacy, textblob, threadpoolctl, tokenizers, wordfreq, yake]
    outs: [data/trends/versions]

  trends-count:
    foreach: ${trends_stages}
    do:
      cmd: python -m stages.trends.count ${item}
      deps:
        - data/trends/posts
        - data/trends/survey.json
        - data/trends/versions/${item}.json
        - pipeline/keyset/bulk/garbage.py # derived from here on
        - pipeline/keyset/bulk/workers.py
        - pipeline/stages/trends/count.py
        - pipeline/stages/trends/paths.py
        - pipeline/stages/trends/store.py
      meta: {covered: [keyset.trends.counting]}  # the version covers this module, and the methods
      outs:
        - data/trends/counts/${item}

  trends-report:
    cmd: python -m stages.trends.report
    deps:
      - data/trends/counts
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/keyset/corpus/acronyms.py # derived from here on
      - pipeline/keyset/corpus/folder.py
      - pipeline/keyset/corpus/mentions.py
      - pipeline/keyset/corpus/page.html.jinja
      - pipeline/keyset/corpus/pages.py
      - pipeline/keyset/corpus/search.js.jinja
      - pipeline/keyset/corpus/spool.py
      - pipeline/keyset/corpus/stories.py
      - pipeline/keyset/corpus/topics.html.jinja
      - pipeline/keyset/corpus/words.py
      - pipeline/keyset/encoders/bert.py
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/keybert_backend.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/extractors/keyset.py
      - pipeline/keyset/extractors/rake.py
      - pipeline/keyset/extractors/registry.py
      - pipeline/keyset/extractors/tfidf.py
      - pipeline/keyset/extractors/yake.py
      - pipeline/keyset/fingerprint.py
      - pipeline/keyset/model/batches.py
      - pipeline/keyset/model/choosing.py
      - pipeline/keyset/model/facts.py
      - pipeline/keyset/model/features.py
      - pipeline/keyset/model/network.py
      - pipeline/keyset/model/network_files.py
      - pipeline/keyset/model/operations.py
      - pipeline/keyset/model/ranking.py
      - pipeline/keyset/model/scorer.py
      - pipeline/keyset/model/spans.py
      - pipeline/keyset/model/states.py
      - pipeline/keyset/model/tokens.py
      - pipeline/keyset/model/v1/document.py
      - pipeline/keyset/model/v1/features.py
      - pipeline/keyset/model/v1/markup.py
      - pipeline/keyset/model/v1/network.py
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/model/v1/pool.py
      - pipeline/keyset/model/v1/ranker.py
      - pipeline/keyset/model/v1/reading.py
      - pipeline/keyset/model/v1/search.py
      - pipeline/keyset/model/v1/set_function.py
      - pipeline/keyset/model/v1/spacy_tagger.py
      - pipeline/keyset/model/v1/static.py
      - pipeline/keyset/model/v1/weights.py
      - pipeline/keyset/model/vocabulary.py
      - pipeline/keyset/model/weights.py
      - pipeline/keyset/model/words.py
      - pipeline/keyset/readers/bibliographies.py
      - pipeline/keyset/readers/cells.py
      - pipeline/keyset/readers/dates.py
      - pipeline/keyset/readers/files.py
      - pipeline/keyset/readers/grids.py
      - pipeline/keyset/readers/header.py
      - pipeline/keyset/readers/keyed.py
      - pipeline/keyset/readers/kinds.py
      - pipeline/keyset/readers/packed.py
      - pipeline/keyset/readers/parquet.py
      - pipeline/keyset/readers/table.py
      - pipeline/keyset/readers/workbooks.py
      - pipeline/keyset/readers/zones.py
      - pipeline/keyset/records.py
      - pipeline/keyset/render/csv_text.py
      - pipeline/keyset/render/figures.py
      - pipeline/keyset/render/markdown.py
      - pipeline/keyset/render/terminal.py
      - pipeline/keyset/scoring/intervals.py
      - pipeline/keyset/scoring/searches.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/text/blocklist.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/cleanup.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/text/spans.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/keyset/trends/archive.py
      - pipeline/keyset/trends/briefing.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/counts.py
      - pipeline/keyset/trends/coverage/index.py
      - pipeline/keyset/trends/coverage/judging.py
      - pipeline/keyset/trends/coverage/matching.py
      - pipeline/keyset/trends/coverage/meaning.py
      - pipeline/keyset/trends/coverage/queries.py
      - pipeline/keyset/trends/finishing.py
      - pipeline/keyset/trends/pooled.py
      - pipeline/keyset/trends/references.py
      - pipeline/keyset/trends/report/briefing.html.jinja
      - pipeline/keyset/trends/report/briefings.py
      - pipeline/keyset/trends/report/comparison.py
      - pipeline/keyset/trends/report/folder.py
      - pipeline/keyset/trends/report/grouping.py
      - pipeline/keyset/trends/report/inputs.py
      - pipeline/keyset/trends/report/page.py
      - pipeline/keyset/trends/report/plots.py
      - pipeline/keyset/trends/report/published.py
      - pipeline/keyset/trends/report/report.py
      - pipeline/keyset/trends/report/summary.py
      - pipeline/keyset/trends/report/tables.py
      - pipeline/keyset/trends/report/verdict.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/trends/weeks.py
      - pipeline/stages/trends/paths.py
      - pipeline/stages/trends/report.py
      - pipeline/stages/trends/store.py
    params:
      - trends_count
      - trends_report
      - libraries.yaml: [bibtexparser, charset-normalizer, defusedxml, jinja2, keybert, markupsafe, matplotlib, msgpack, nltk, numpy, onnx, onnxruntime, openpyxl, pandas, py3langid, pyarrow, pylatexenc, pystemmer, python-dateutil, rake-nltk, rapidfuzz, rispy, safetensors, scikit-learn, scipy, spacy, textblob, threadpoolctl, tokenizers, wordfreq, yake]
    outs:
      - data/trends/report
      - reports/trends:
          cache: false
    metrics:
      - reports/trends-metrics.json:
          cache: false

  coverage:
    cmd: python -m stages.coverage
    deps:
      - ${coverage.labels}
      - data/trends/posts
      - data/trends/survey.json
      - data/labels/au-coverage.csv # derived from here on
      - pipeline/keyset/corpus/acronyms.py
      - pipeline/keyset/corpus/spool.py
      - pipeline/keyset/corpus/words.py
      - pipeline/keyset/encoders/bert.py
      - pipeline/keyset/encoders/hub.py
      - pipeline/keyset/encoders/lower_layers.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/storage.py
      - pipeline/keyset/text/caching.py
      - pipeline/keyset/text/detection.py
      - pipeline/keyset/text/english.py
      - pipeline/keyset/text/frequency.py
      - pipeline/keyset/text/languages.py
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/porter.py
      - pipeline/keyset/trends/archive.py
      - pipeline/keyset/trends/coverage/index.py
      - pipeline/keyset/trends/coverage/judging.py
      - pipeline/keyset/trends/coverage/matching.py
      - pipeline/keyset/trends/coverage/meaning.py
      - pipeline/keyset/trends/coverage/queries.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/weeks.py
      - pipeline/stages/coverage.py
      - pipeline/stages/trends/paths.py
    params:
      - coverage
      - libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pandas, py3langid, pyarrow, pystemmer, rapidfuzz, textblob, tokenizers, wordfreq]
    metrics:
      - reports/coverage.json:
          cache: false

plots:
  - data/curves/set-function.csv:
      title: The losses of SetMatch's set function
      x: step
      y: [triplet, orthogonal, reconstruction]
  - data/curves/agent.csv:
      title: The reward of SetMatch's agent and of its teacher
      x: step
      y: [reward, teacher_reward]
  - data/curves/span-fast.json:
      title: The training loss of fast's network
      x: epoch
      y: loss
  - reports/mean-f1.json:
      title: Mean F1 (keyset and fast are supervised)
      template: bar_horizontal_sorted
      x: f1
      y: method
