# The walk from SetMatch as written to SetMatch that works, the paper's tables, and the controls that it lacks.
# Run with `make experiments`, which also derives each stage's code, libraries and corpora.
stages:
  prune:
    foreach: [training, dev, test]
    do:
      cmd: python -m stages.experiments.prune ${item}
      params:
        - pruner
        - proposers
        - pools.${item}
      outs:
        - data/pools/${item}

  train_literal_function:
    cmd: python -m stages.experiments.literal_function
    params: [literal_texts, literal_function]
    outs: [data/models/literal]

  train_set_functions:
    cmd: python -m stages.experiments.set_functions
    deps:
      - data/pools/training
    params: [set_functions]
    outs: [data/models/pooled, data/curves/set-functions]

  train_agents:
    cmd: python -m stages.experiments.agents
    deps:
      - data/models/literal
      - data/models/pooled
      - data/pools/training
      - data/pools/dev
      - data/pools/test
    params: [pruner, agents]
    outs: [data/results/agents-dev.parquet, data/results/agents-test.parquet, data/curves/agents]

  correlate:
    cmd: python -m stages.experiments.correlations
    deps:
      - data/models/literal
      - data/models/pooled
      - data/pools/test
    params: [correlations, pools.test]
    outs: [data/results/agreement.parquet]

  select:
    cmd: python -m stages.experiments.selection
    deps:
      - data/models/pooled
      - data/pools/test
      - data/results/agents-test.parquet
    params: [selectors]
    outs: [data/results/selections.parquet]

  rank:
    foreach: ${baselines}
    do:
      cmd: python -m stages.experiments.baselines ${key}
      params:
        - baselines.${key}
      outs:
        - data/predictions/${key}

  propose:
    cmd: python -m stages.experiments.strategies
    params: [proposers, strategies]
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
    params: [pruner, baselines, proposers, strategies, literal_function, pools, agents, correlations, selectors]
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
