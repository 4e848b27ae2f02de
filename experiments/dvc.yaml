# The SetMatch paper's tables, and the controls that it lacks. Run with: dvc repro experiments/dvc.yaml
vars:
  - code: ../pipeline/keyset

stages:
  rank:
    foreach: ${baselines}
    do:
      cmd: python -m stages.experiments.baselines ${key}
      deps:
        - ../data/documents/inspec.parquet
        - ../data/documents/duc2001.parquet
        - ../data/documents/semeval2010.parquet
        - ${code}/text/lexicon.py
        - ${code}/text/lines.py
        - ${code}/text/stems.py
        - ${code}/text/tagger.py
        - ${code}/text/tokens.py
        - ${code}/candidates/patterns.py
        - ${code}/text/frequency.py
        - ${code}/encoders/onnx.py
        - ${code}/encoders/transformer.py
        - ${code}/learning/setmatch/jointgl.py
        - ${code}/extractors/embedrank.py
        - ${code}/extractors/jointgl.py
        - ${code}/extractors/mderank.py
        - ${code}/extractors/sifrank.py
        - ${code}/stages/experiments/baselines.py
        - ${code}/stages/experiments/samples.py
      params:
        - baselines.${key}
      outs:
        - data/predictions/${key}

  propose:
    cmd: python -m stages.experiments.strategies
    deps:
      - ../data/documents/inspec.parquet
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - ${code}/text/lexicon.py
      - ${code}/text/lines.py
      - ${code}/text/stems.py
      - ${code}/text/tagger.py
      - ${code}/text/tokens.py
      - ${code}/candidates/patterns.py
      - ${code}/candidates/generator.py
      - ${code}/candidates/keybert.py
      - ${code}/candidates/strategies.py
      - ${code}/encoders/onnx.py
      - ${code}/stages/experiments/samples.py
      - ${code}/stages/experiments/strategies.py
    params: [proposers, strategies]
    outs: [data/candidates]

  prune:
    cmd: python -m stages.experiments.prune
    deps:
      - ../data/documents/inspec.parquet
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - ../data/documents/kpcrowd.parquet
      - ${code}/text/lexicon.py
      - ${code}/text/lines.py
      - ${code}/text/stems.py
      - ${code}/text/tagger.py
      - ${code}/text/tokens.py
      - ${code}/candidates/patterns.py
      - ${code}/candidates/generator.py
      - ${code}/candidates/keybert.py
      - ${code}/candidates/strategies.py
      - ${code}/encoders/onnx.py
      - ${code}/encoders/transformer.py
      - ${code}/learning/setmatch/jointgl.py
      - ${code}/learning/setmatch/pools.py
      - ${code}/stages/setmatch/files.py
      - ${code}/stages/setmatch/prune.py
      - ${code}/stages/experiments/prune.py
      - ${code}/stages/experiments/samples.py
    params: [proposers, prune, setmatch_texts]
    outs: [data/pools]

  train_set_function:
    foreach: ${set_functions.variants}
    do:
      cmd: python -m stages.experiments.set_functions ${key}
      deps:
        - ../data/documents/semeval2010.parquet
        - ../data/documents/kpcrowd.parquet
        - ${code}/text/lexicon.py
        - ${code}/text/lines.py
        - ${code}/text/stems.py
        - ${code}/text/tagger.py
        - ${code}/text/tokens.py
        - ${code}/candidates/patterns.py
        - ${code}/candidates/strategies.py
        - ${code}/encoders/transformer.py
        - ${code}/learning/setmatch/loop.py
        - ${code}/learning/setmatch/losses.py
        - ${code}/learning/setmatch/set_function.py
        - ${code}/learning/setmatch/set_training.py
        - ${code}/stages/setmatch/files.py
        - ${code}/stages/experiments/set_functions.py
      params:
        - set_functions.common
        - set_functions.variants.${key}
        - setmatch_texts
      outs:
        - data/models/${key}
        - data/curves/${key}.csv

  train_agents:
    cmd: python -m stages.experiments.agents
    deps:
      - data/models
      - data/pools
      - ${code}/learning/setmatch/agent.py
      - ${code}/learning/setmatch/agent_training.py
      - ${code}/learning/setmatch/loop.py
      - ${code}/stages/setmatch/extract.py
      - ${code}/stages/experiments/agents.py
    params: [agents]
    outs: [data/agents, data/curves/agents]

  label:
    cmd: python -m stages.experiments.accuracy
    deps:
      - ../data/documents/semeval2010.parquet
      - data/models
      - ${code}/scoring/f1.py
      - ${code}/learning/setmatch/controls.py
      - ${code}/stages/experiments/accuracy.py
    params: [accuracy]
    outs: [data/results/labels.parquet]

  correlate:
    cmd: python -m stages.experiments.correlations
    deps:
      - ../data/documents/inspec.parquet
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - data/models/${correlations.set_function}
      - data/pools
      - ${code}/scoring/f1.py
      - ${code}/learning/setmatch/agent_training.py
      - ${code}/learning/setmatch/controls.py
      - ${code}/stages/experiments/correlations.py
    params: [correlations]
    outs: [data/results/correlations.parquet]

  select:
    cmd: python -m stages.experiments.selection
    deps:
      - data/agents
      - data/models
      - data/pools
      - ${code}/learning/setmatch/agent_training.py
      - ${code}/learning/setmatch/controls.py
      - ${code}/stages/experiments/selection.py
    params: [selectors]
    outs: [data/results/selections.parquet]

  report:
    cmd: python -m stages.experiments.report
    deps:
      - ../data/documents/inspec.parquet
      - ../data/documents/duc2001.parquet
      - ../data/documents/semeval2010.parquet
      - data/agents
      - data/candidates
      - data/curves
      - data/predictions
      - data/results
      - ${code}/reports/setmatch
      - ${code}/reports/figures.py
      - ${code}/reports/markdown.py
      - ${code}/scoring/diversity.py
      - ${code}/scoring/f1.py
      - ${code}/scoring/intervals.py
      - ${code}/scoring/recall.py
      - ${code}/stages/experiments/report.py
    params:
      - params.yaml:
    outs:
      - ../reports/experiments:
          cache: false

plots:
  - data/curves/long.csv:
      title: The set function's losses
      x: step
      y: [triplet, orthogonal, reconstruction]
  - data/curves/agents/setmatch-0.csv:
      title: The agent's reward
      x: step
      y: [reward, teacher_reward]
