# The walk from SetMatch as written to SetMatch that works, the paper's tables, and the controls that it lacks.
# Run with `make experiments`, which also derives each stage's code, libraries and corpora.
stages:
  prune:
    foreach: [training, dev, test]
    do:
      cmd: python -m stages.experiments.prune ${item}
      deps:
        - ../data/documents/inspec.parquet # derived from here on
        - ../data/documents/duc2001.parquet
        - ../data/documents/semeval2010.parquet
        - ../data/documents/kpcrowd.parquet
        - ../pipeline/keyset/encoders/bert.py
        - ../pipeline/keyset/encoders/hub.py
        - ../pipeline/keyset/encoders/keybert_backend.py
        - ../pipeline/keyset/encoders/lower_layers.py
        - ../pipeline/keyset/encoders/onnx.py
        - ../pipeline/keyset/encoders/transformer.py
        - ../pipeline/keyset/records.py
        - ../pipeline/keyset/setmatch/cues.py
        - ../pipeline/keyset/setmatch/generator.py
        - ../pipeline/keyset/setmatch/jointgl.py
        - ../pipeline/keyset/setmatch/keybert.py
        - ../pipeline/keyset/setmatch/pairs.py
        - ../pipeline/keyset/setmatch/pools.py
        - ../pipeline/keyset/setmatch/strategies.py
        - ../pipeline/keyset/storage.py
        - ../pipeline/keyset/tables.py
        - ../pipeline/keyset/text/caching.py
        - ../pipeline/keyset/text/lexicon.py
        - ../pipeline/keyset/text/lines.py
        - ../pipeline/keyset/text/patterns.py
        - ../pipeline/keyset/text/porter.py
        - ../pipeline/keyset/text/stems.py
        - ../pipeline/keyset/text/tagger.py
        - ../pipeline/keyset/text/tokens.py
        - ../pipeline/stages/experiments/files.py
        - ../pipeline/stages/experiments/prune.py
        - ../pipeline/stages/experiments/samples.py
        - ../pipeline/stages/setmatch/files.py
        - ../pipeline/stages/setmatch/prune_training.py
      params:
        - pruner
        - proposers
        - pools.${item}
        - ../libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, textblob, tokenizers, torch, transformers]
      outs:
        - data/pools/${item}

  train_literal_function:
    cmd: python -m stages.experiments.literal_function
    deps:
      - ../data/documents/semeval2010.parquet # derived from here on
      - ../data/documents/kpcrowd.parquet
      - ../pipeline/keyset/encoders/bert.py
      - ../pipeline/keyset/encoders/hub.py
      - ../pipeline/keyset/encoders/keybert_backend.py
      - ../pipeline/keyset/encoders/lower_layers.py
      - ../pipeline/keyset/encoders/onnx.py
      - ../pipeline/keyset/encoders/transformer.py
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/setmatch/cues.py
      - ../pipeline/keyset/setmatch/generator.py
      - ../pipeline/keyset/setmatch/jointgl.py
      - ../pipeline/keyset/setmatch/keybert.py
      - ../pipeline/keyset/setmatch/loop.py
      - ../pipeline/keyset/setmatch/losses.py
      - ../pipeline/keyset/setmatch/pools.py
      - ../pipeline/keyset/setmatch/set_function.py
      - ../pipeline/keyset/setmatch/set_training.py
      - ../pipeline/keyset/setmatch/strategies.py
      - ../pipeline/keyset/setmatch/weights.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lexicon.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/patterns.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/stems.py
      - ../pipeline/keyset/text/tagger.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/files.py
      - ../pipeline/stages/experiments/literal_function.py
      - ../pipeline/stages/experiments/samples.py
      - ../pipeline/stages/setmatch/files.py
    params:
      - literal_texts
      - literal_function
      - ../libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, torch, transformers]
    outs: [data/models/literal]

  train_set_functions:
    cmd: python -m stages.experiments.set_functions
    deps:
      - data/pools/training
      - ../pipeline/keyset/encoders/bert.py # derived from here on
      - ../pipeline/keyset/encoders/hub.py
      - ../pipeline/keyset/encoders/lower_layers.py
      - ../pipeline/keyset/encoders/onnx.py
      - ../pipeline/keyset/encoders/transformer.py
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/setmatch/cues.py
      - ../pipeline/keyset/setmatch/jointgl.py
      - ../pipeline/keyset/setmatch/loop.py
      - ../pipeline/keyset/setmatch/losses.py
      - ../pipeline/keyset/setmatch/pairs.py
      - ../pipeline/keyset/setmatch/pooled_function.py
      - ../pipeline/keyset/setmatch/pooled_training.py
      - ../pipeline/keyset/setmatch/pools.py
      - ../pipeline/keyset/setmatch/set_function.py
      - ../pipeline/keyset/setmatch/weights.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lexicon.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/patterns.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/stems.py
      - ../pipeline/keyset/text/tagger.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/files.py
      - ../pipeline/stages/experiments/set_functions.py
      - ../pipeline/stages/setmatch/files.py
    params:
      - set_functions
      - ../libraries.yaml: [nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, torch, transformers]
    outs: [data/models/pooled, data/curves/set-functions]

  train_agents:
    cmd: python -m stages.experiments.agents
    deps:
      - data/models/literal
      - data/models/pooled
      - data/pools/training
      - data/pools/dev
      - data/pools/test
      - ../pipeline/keyset/encoders/bert.py # derived from here on
      - ../pipeline/keyset/encoders/hub.py
      - ../pipeline/keyset/encoders/keybert_backend.py
      - ../pipeline/keyset/encoders/lower_layers.py
      - ../pipeline/keyset/encoders/onnx.py
      - ../pipeline/keyset/encoders/transformer.py
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/setmatch/agent.py
      - ../pipeline/keyset/setmatch/agent_training.py
      - ../pipeline/keyset/setmatch/cues.py
      - ../pipeline/keyset/setmatch/generator.py
      - ../pipeline/keyset/setmatch/jointgl.py
      - ../pipeline/keyset/setmatch/keybert.py
      - ../pipeline/keyset/setmatch/loop.py
      - ../pipeline/keyset/setmatch/pooled_function.py
      - ../pipeline/keyset/setmatch/pools.py
      - ../pipeline/keyset/setmatch/rewards.py
      - ../pipeline/keyset/setmatch/set_function.py
      - ../pipeline/keyset/setmatch/strategies.py
      - ../pipeline/keyset/setmatch/weights.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lexicon.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/patterns.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/stems.py
      - ../pipeline/keyset/text/tagger.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/agents.py
      - ../pipeline/stages/experiments/files.py
      - ../pipeline/stages/experiments/runs.py
      - ../pipeline/stages/setmatch/files.py
    params:
      - pruner
      - agents
      - ../libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, textblob, tokenizers, torch, transformers]
    outs: [data/results/agents-dev.parquet, data/results/agents-test.parquet, data/curves/agents]

  correlate:
    cmd: python -m stages.experiments.correlations
    deps:
      - data/models/literal
      - data/models/pooled
      - data/pools/test
      - ../data/documents/inspec.parquet # derived from here on
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - ../pipeline/keyset/encoders/bert.py
      - ../pipeline/keyset/encoders/hub.py
      - ../pipeline/keyset/encoders/lower_layers.py
      - ../pipeline/keyset/encoders/onnx.py
      - ../pipeline/keyset/encoders/transformer.py
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/scoring/f1.py
      - ../pipeline/keyset/setmatch/cues.py
      - ../pipeline/keyset/setmatch/jointgl.py
      - ../pipeline/keyset/setmatch/pooled_function.py
      - ../pipeline/keyset/setmatch/pools.py
      - ../pipeline/keyset/setmatch/rewards.py
      - ../pipeline/keyset/setmatch/set_function.py
      - ../pipeline/keyset/setmatch/weights.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lexicon.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/patterns.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/stems.py
      - ../pipeline/keyset/text/tagger.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/controls.py
      - ../pipeline/stages/experiments/correlations.py
      - ../pipeline/stages/experiments/files.py
      - ../pipeline/stages/experiments/samples.py
    params:
      - correlations
      - pools.test
      - ../libraries.yaml: [nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, scipy, textblob, tokenizers, torch, transformers]
    outs: [data/results/agreement.parquet]

  select:
    cmd: python -m stages.experiments.selection
    deps:
      - data/models/pooled
      - data/pools/test
      - data/results/agents-test.parquet
      - ../pipeline/keyset/encoders/bert.py # derived from here on
      - ../pipeline/keyset/encoders/hub.py
      - ../pipeline/keyset/encoders/keybert_backend.py
      - ../pipeline/keyset/encoders/lower_layers.py
      - ../pipeline/keyset/encoders/onnx.py
      - ../pipeline/keyset/encoders/transformer.py
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/setmatch/agent.py
      - ../pipeline/keyset/setmatch/agent_training.py
      - ../pipeline/keyset/setmatch/cues.py
      - ../pipeline/keyset/setmatch/generator.py
      - ../pipeline/keyset/setmatch/jointgl.py
      - ../pipeline/keyset/setmatch/keybert.py
      - ../pipeline/keyset/setmatch/loop.py
      - ../pipeline/keyset/setmatch/pooled_function.py
      - ../pipeline/keyset/setmatch/pools.py
      - ../pipeline/keyset/setmatch/rewards.py
      - ../pipeline/keyset/setmatch/set_function.py
      - ../pipeline/keyset/setmatch/strategies.py
      - ../pipeline/keyset/setmatch/weights.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lexicon.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/patterns.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/stems.py
      - ../pipeline/keyset/text/tagger.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/agents.py
      - ../pipeline/stages/experiments/controls.py
      - ../pipeline/stages/experiments/files.py
      - ../pipeline/stages/experiments/runs.py
      - ../pipeline/stages/experiments/selection.py
      - ../pipeline/stages/setmatch/files.py
    params:
      - selectors
      - ../libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, safetensors, scipy, textblob, tokenizers, torch, transformers]
    outs: [data/results/selections.parquet]

  rank:
    foreach: ${baselines}
    do:
      cmd: python -m stages.experiments.baselines ${key}
      deps:
        - ../data/documents/inspec.parquet # derived from here on
        - ../data/documents/duc2001.parquet
        - ../data/documents/semeval2010.parquet
        - ../pipeline/keyset/encoders/bert.py
        - ../pipeline/keyset/encoders/hub.py
        - ../pipeline/keyset/encoders/lower_layers.py
        - ../pipeline/keyset/encoders/onnx.py
        - ../pipeline/keyset/encoders/transformer.py
        - ../pipeline/keyset/extractors/base.py
        - ../pipeline/keyset/extractors/embedrank.py
        - ../pipeline/keyset/extractors/jointgl.py
        - ../pipeline/keyset/extractors/keygames.py
        - ../pipeline/keyset/extractors/mderank.py
        - ../pipeline/keyset/extractors/pretrained.py
        - ../pipeline/keyset/extractors/registry.py
        - ../pipeline/keyset/extractors/sifrank.py
        - ../pipeline/keyset/records.py
        - ../pipeline/keyset/setmatch/jointgl.py
        - ../pipeline/keyset/setmatch/keygames.py
        - ../pipeline/keyset/storage.py
        - ../pipeline/keyset/tables.py
        - ../pipeline/keyset/text/blocklist.py
        - ../pipeline/keyset/text/caching.py
        - ../pipeline/keyset/text/english.py
        - ../pipeline/keyset/text/frequency.py
        - ../pipeline/keyset/text/languages.py
        - ../pipeline/keyset/text/lexicon.py
        - ../pipeline/keyset/text/lines.py
        - ../pipeline/keyset/text/patterns.py
        - ../pipeline/keyset/text/porter.py
        - ../pipeline/keyset/text/stems.py
        - ../pipeline/keyset/text/tagger.py
        - ../pipeline/keyset/text/tokens.py
        - ../pipeline/stages/experiments/baselines.py
        - ../pipeline/stages/experiments/samples.py
      params:
        - baselines.${key}
        - ../libraries.yaml: [msgpack, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, textblob, tokenizers, torch, transformers, wordfreq]
      outs:
        - data/predictions/${key}

  propose:
    cmd: python -m stages.experiments.strategies
    deps:
      - ../data/documents/inspec.parquet # derived from here on
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - ../pipeline/keyset/encoders/bert.py
      - ../pipeline/keyset/encoders/hub.py
      - ../pipeline/keyset/encoders/keybert_backend.py
      - ../pipeline/keyset/encoders/lower_layers.py
      - ../pipeline/keyset/encoders/onnx.py
      - ../pipeline/keyset/encoders/transformer.py
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/setmatch/generator.py
      - ../pipeline/keyset/setmatch/keybert.py
      - ../pipeline/keyset/setmatch/strategies.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lexicon.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/patterns.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/stems.py
      - ../pipeline/keyset/text/tagger.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/samples.py
      - ../pipeline/stages/experiments/strategies.py
    params:
      - proposers
      - strategies
      - ../libraries.yaml: [keybert, nltk, numpy, onnx, onnxruntime, pyarrow, pystemmer, textblob, tokenizers, torch, transformers]
    outs: [data/candidates]

  report:
    cmd: python -m stages.experiments.report
    deps:
      - ../data/raw/jointgl-inspec-predictions.txt
      - ../data/raw/jointgl-inspec-test.jsonl
      - data/candidates
      - data/curves
      - data/predictions
      - data/results
      - ../data/documents/inspec.parquet # derived from here on
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - ../data/documents/kpcrowd.parquet
      - ../pipeline/keyset/records.py
      - ../pipeline/keyset/render/figures.py
      - ../pipeline/keyset/render/markdown.py
      - ../pipeline/keyset/render/terminal.py
      - ../pipeline/keyset/scoring/diversity.py
      - ../pipeline/keyset/scoring/f1.py
      - ../pipeline/keyset/scoring/intervals.py
      - ../pipeline/keyset/scoring/recall.py
      - ../pipeline/keyset/storage.py
      - ../pipeline/keyset/tables.py
      - ../pipeline/keyset/text/caching.py
      - ../pipeline/keyset/text/lines.py
      - ../pipeline/keyset/text/porter.py
      - ../pipeline/keyset/text/tokens.py
      - ../pipeline/stages/experiments/files.py
      - ../pipeline/stages/experiments/report.py
      - ../pipeline/stages/experiments/runs.py
      - ../pipeline/stages/experiments/samples.py
      - ../pipeline/stages/reports/setmatch/ablations.py
      - ../pipeline/stages/reports/setmatch/comparison.py
      - ../pipeline/stages/reports/setmatch/controls.py
      - ../pipeline/stages/reports/setmatch/page.py
      - ../pipeline/stages/reports/setmatch/published.py
      - ../pipeline/stages/reports/setmatch/results.py
      - ../pipeline/stages/reports/setmatch/walk.py
      - ../pipeline/stages/setmatch/files.py
    params:
      - pruner
      - baselines
      - proposers
      - strategies
      - literal_function
      - pools
      - agents
      - correlations
      - selectors
      - ../libraries.yaml: [matplotlib, nltk, numpy, pandas, pyarrow, rapidfuzz]
    outs:
      - ../reports/experiments:
          cache: false

plots:
  - data/curves/set-functions/working.csv:
      title: The set function's losses
      x: step
      y: [triplet, orthogonal, reconstruction]
  - data/curves/agents/working-0.csv:
      title: The agent's reward
      x: step
      y: [reward, teacher_reward]
