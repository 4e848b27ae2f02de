# Code dependencies are narrow, so that an edit reruns only the costly stages that it can change.
stages:
  fetch:
    cmd: python -m stages.fetch
    deps:
      - pipeline/stages/fetch.py
    params: [fetch.sources]
    outs: [data/raw]

  ingest:
    foreach: ${ingest}
    do:
      cmd: python -m stages.ingest ${key}
      deps:
        - data/raw
        - pipeline/stages/corpora.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/porter.py
        - pipeline/keyset/text/tokens.py
        - pipeline/keyset/tables.py
        - pipeline/stages/ingest.py
      params:
        - ingest.${key}
      outs:
        - data/documents/${key}.parquet

  candidates:
    matrix:
      pattern: ${candidates.patterns}
      extent: ["512", whole]
    cmd: python -m stages.candidates ${item.pattern} ${item.extent}
    deps:
      - data/documents
      - pipeline/keyset/text
      - pipeline/keyset/text/patterns.py
      - pipeline/stages/candidates.py
    params: [benchmarks, candidates.truncate_at]
    outs:
      - data/candidates/${item.pattern}-${item.extent}.parquet

  # The weights of keyset and fast.
  distil:
    cmd: python -m stages.model.distil
    deps:
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/stages/model/distil.py
    params: [distil]
    outs: [data/models/keyset/vectors.safetensors]

  train:
    cmd: python -m stages.model.train
    deps:
      - data/documents
      - data/models/keyset/vectors.safetensors
      - pipeline/keyset/text
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/model/v1
      - pipeline/keyset/model/learning/contrasts.py
      - pipeline/keyset/model/learning/examples.py
      - pipeline/keyset/model/learning/titles.py
      - pipeline/stages/model/common.py
      - pipeline/stages/model/train.py
    params: [train]
    outs: [data/models/keyset/network.safetensors, data/models/keyset-label-free.json, data/curves/keyset.json]

  fit:
    cmd: python -m stages.model.fit
    deps:
      - data/documents
      - data/models/keyset/vectors.safetensors
      - data/models/keyset/network.safetensors
      - data/models/keyset-label-free.json
      - pipeline/keyset/text
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/model/v1
      - pipeline/keyset/model/learning
      - pipeline/stages/model
    params: [fit]
    outs: [data/models/keyset/scalars.json, data/models/keyset-variants.json, data/scores/variants-dev.json]

  ship:
    cmd: python -m stages.model.ship pipeline/keyset/model/shipped
    deps:
      - data/models/keyset
      - pipeline/stages/model/ship.py
    outs:
      - pipeline/keyset/model/shipped:
          cache: false

  # SetMatch as published.
  propose:
    foreach: ${setmatch_unions.benchmarks}
    do:
      cmd: python -m stages.setmatch.propose ${key}
      deps:
        - data/documents
        - pipeline/keyset/text/lexicon.py
        - pipeline/keyset/text/lines.py
        - pipeline/keyset/text/stems.py
        - pipeline/keyset/text/tagger.py
        - pipeline/keyset/text/tokens.py
        - pipeline/keyset/text/patterns.py
        - pipeline/keyset/setmatch/generator.py
        - pipeline/keyset/setmatch/keybert.py
        - pipeline/keyset/setmatch/strategies.py
        - pipeline/keyset/encoders/onnx.py
        - pipeline/stages/setmatch/propose.py
      params:
        - benchmarks
        - proposers
        - setmatch_unions.benchmarks.${key}
      outs:
        - data/candidates/${key}.parquet
        - data/candidates/a1+${key}.parquet

  prune:
    cmd: python -m stages.setmatch.prune
    deps:
      - data/documents
      - data/candidates/a1+b1-512.parquet
      - data/candidates/a1+b2-512.parquet
      - data/candidates/a1+b2-whole.parquet
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/stages/setmatch/files.py
      - pipeline/stages/setmatch/prune.py
    params: [benchmarks, proposers, prune, setmatch_texts, setmatch_unions]
    outs: [data/pools/test, data/pools/training.parquet]

  train_set_function:
    cmd: python -m stages.setmatch.train_set_function
    deps:
      - data/documents
      - pipeline/keyset/text/lexicon.py
      - pipeline/keyset/text/lines.py
      - pipeline/keyset/text/stems.py
      - pipeline/keyset/text/tagger.py
      - pipeline/keyset/text/tokens.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/setmatch/strategies.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/setmatch/loop.py
      - pipeline/keyset/setmatch/losses.py
      - pipeline/keyset/setmatch/set_function.py
      - pipeline/keyset/setmatch/set_training.py
      - pipeline/keyset/setmatch/weights.py
      - pipeline/stages/setmatch/files.py
      - pipeline/stages/setmatch/train_set_function.py
    params: [setmatch_texts, train_set_function]
    outs: [data/models/set-function, data/curves/set-function.csv]

  train_agent:
    cmd: python -m stages.setmatch.train_agent
    deps:
      - data/models/set-function
      - data/pools/training.parquet
      - pipeline/keyset/setmatch/agent.py
      - pipeline/keyset/setmatch/agent_training.py
      - pipeline/keyset/setmatch/loop.py
      - pipeline/keyset/setmatch/pools.py
      - pipeline/keyset/setmatch/set_function.py
      - pipeline/keyset/setmatch/weights.py
      - pipeline/stages/setmatch/train_agent.py
    params: [prune.encoder, prune.keep, train_agent]
    outs: [data/models/setmatch, data/curves/agent.csv]

  extract_setmatch:
    cmd: python -m stages.setmatch.extract
    deps:
      - data/models/setmatch
      - data/pools/test
      - pipeline/keyset/setmatch/agent.py
      - pipeline/stages/setmatch/extract.py
    params: [benchmarks]
    outs: [data/predictions/setmatch]

  extract_keyset:
    matrix:
      method: [keyset, fast]
      benchmark: ${benchmarks}
    cmd: python -m stages.extract ${item.method} ${item.benchmark}
    deps:
      - data/documents/${item.benchmark}.parquet
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/stages/extract.py
      - data/models/keyset
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/model/v1
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/extractors/keyset.py
    params:
      - methods.${item.method}
    outs:
      - data/predictions/${item.method}/${item.benchmark}.parquet

  extract:
    matrix:
      method: ${extract.methods}
      benchmark: ${benchmarks}
    cmd: python -m stages.extract ${item.method} ${item.benchmark}
    deps:
      - data/documents/${item.benchmark}.parquet
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/stages/extract.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/extractors/${item.method}.py
    params:
      - methods.${item.method}
    outs:
      - data/predictions/${item.method}/${item.benchmark}.parquet

  # These import torch, which is slow to start, so one stage takes all the benchmarks.
  extract_keybert:
    foreach: [keybert, keybert-np]
    do:
      cmd: python -m stages.extract ${item}
      deps:
        - data/documents
        - pipeline/keyset/text
        - pipeline/keyset/extractors/arguments.py
        - pipeline/keyset/extractors/base.py
        - pipeline/keyset/extractors/extractor.py
        - pipeline/stages/extract.py
        - pipeline/keyset/text/patterns.py
        - pipeline/keyset/extractors/keybert.py
      params:
        - benchmarks
        - methods.${item}
      outs:
        - data/predictions/${item}

  extract_jointgl:
    cmd: python -m stages.extract jointgl
    deps:
      - data/documents
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/stages/extract.py
      - pipeline/keyset/text/patterns.py
      - pipeline/keyset/encoders/transformer.py
      - pipeline/keyset/setmatch/jointgl.py
      - pipeline/keyset/extractors/jointgl.py
      - pipeline/keyset/extractors/pretrained.py
    params: [benchmarks, methods.jointgl]
    outs: [data/predictions/jointgl]

  score:
    cmd: python -m stages.score
    deps:
      - data/documents
      - data/predictions
      - pipeline/keyset/scoring/diversity.py
      - pipeline/keyset/scoring/f1.py
      - pipeline/keyset/scoring/intervals.py
      - pipeline/keyset/scoring/recall.py
      - pipeline/stages/score.py
    params: [benchmarks, score]
    outs:
      - data/scores/methods.json
      - reports/mean-f1.json:
          cache: false
    metrics:
      - reports/metrics.json:
          cache: false

  score_data:
    cmd: python -m stages.score_data
    deps:
      - data/documents
      - data/candidates
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/scoring/diversity.py
      - pipeline/keyset/scoring/recall.py
      - pipeline/stages/score_data.py
    params: [benchmarks, candidates.truncate_at]
    outs: [data/scores/data.json]

  score_variants:
    cmd: python -m stages.model.ablate
    deps:
      - data/documents
      - data/models/keyset
      - data/models/keyset-variants.json
      - pipeline/keyset/text
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/encoders/onnx.py
      - pipeline/keyset/encoders/static.py
      - pipeline/keyset/model/v1
      - pipeline/keyset/model/learning/examples.py
      - pipeline/keyset/model/learning/labelled.py
      - pipeline/stages/model/ablate.py
      - pipeline/stages/model/common.py
    params: [benchmarks]
    outs: [data/scores/variants-test.json]

  report:
    cmd: python -m stages.report
    deps:
      - data/scores
      - data/models/keyset-variants.json
      - pipeline/stages/reports/benchmarks
      - pipeline/stages/reports/setmatch/published.py
      - pipeline/keyset/render/figures.py
      - pipeline/keyset/render/markdown.py
      - pipeline/stages/report.py
    params: [methods, proposers, train_set_function.encoder]
    outs:
      - reports/results.md:
          cache: false
      - reports/details.md:
          cache: false
      - reports/results.png:
          cache: false

  # Evaluation by real searches.
  trends-split:
    cmd: python -m stages.trends.split
    deps:
      - data/raw
      - pipeline/stages/trends/split.py
      - pipeline/keyset/readers/cells.py
      - pipeline/keyset/readers/dates.py
      - pipeline/keyset/readers/exports.py
      - pipeline/keyset/readers/files.py
      - pipeline/keyset/readers/grids.py
      - pipeline/keyset/readers/hourly.py
      - pipeline/keyset/readers/keyed.py
      - pipeline/keyset/readers/keywords.py
      - pipeline/keyset/readers/posts.py
      - pipeline/keyset/readers/searches.py
      - pipeline/keyset/readers/table.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/survey.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/trends/top_searches.py
      - pipeline/keyset/trends/weeks.py
    params:
      - trends_split
    outs:
      - data/trends/posts
      - data/trends/survey.json

  trends-count-keyset:
    cmd: python -m stages.trends.count keyset data/models/keyset
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/keyset.py
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/model/v1
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/encoders
      - data/models/keyset
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.keyset
    outs:
      - data/trends/counts/keyset

  trends-count-fast:
    cmd: python -m stages.trends.count fast data/models/keyset
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/keyset.py
      - pipeline/keyset/extractors/fast.py
      - pipeline/keyset/model/v1
      - pipeline/keyset/model/v1/phrases.py
      - pipeline/keyset/encoders
      - data/models/keyset
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.fast
    outs:
      - data/trends/counts/fast

  trends-count-tfidf:
    cmd: python -m stages.trends.count tfidf
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/tfidf.py
      - pipeline/keyset/text/patterns.py
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.tfidf
    outs:
      - data/trends/counts/tfidf

  trends-count-rake:
    cmd: python -m stages.trends.count rake
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/rake.py
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.rake
    outs:
      - data/trends/counts/rake

  trends-count-yake:
    cmd: python -m stages.trends.count yake
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/extractors/arguments.py
      - pipeline/keyset/extractors/base.py
      - pipeline/keyset/extractors/extractor.py
      - pipeline/keyset/extractors/yake.py
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.yake
    outs:
      - data/trends/counts/yake

  # One stage, since the two share every embedding.
  trends-count-keybert:
    cmd: python -m stages.trends.count keybert-daily,keybert-weekly
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/trends/pooled.py
      - pipeline/keyset/extractors/keybert.py
      - pipeline/keyset/encoders/onnx.py
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.keybert-daily
      - trends_count.methods.keybert-weekly
    outs:
      - data/trends/counts/keybert-daily
      - data/trends/counts/keybert-weekly

  trends-count-references:
    cmd: python -m stages.trends.count chance,every-ngram
    deps:
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/count.py
      - pipeline/keyset/trends/counting.py
      - pipeline/keyset/trends/settings.py
      - pipeline/keyset/trends/tables.py
      - pipeline/keyset/trends/terms.py
      - pipeline/keyset/text
      - pipeline/keyset/trends/references.py
    params:
      - trends_count.budget
      - trends_count.match
      - trends_count.block
      - trends_count.methods.chance
      - trends_count.methods.every-ngram
    outs:
      - data/trends/counts/chance
      - data/trends/counts/every-ngram

  trends-report:
    cmd: python -m stages.trends.report
    deps:
      - data/trends/counts
      - data/trends/posts
      - data/trends/survey.json
      - pipeline/stages/trends/report.py
      - pipeline/keyset/trends
      - pipeline/keyset/scoring/searches.py
      - pipeline/keyset/scoring/intervals.py
      - pipeline/keyset/trends/report
      - pipeline/keyset/render/csv_text.py
      - pipeline/keyset/render/figures.py
      - pipeline/keyset/render/markdown.py
      - pipeline/keyset/text/stems.py
    params:
      - trends_count
      - trends_report
    outs:
      - data/trends/report
      - reports/trends:
          cache: false
    metrics:
      - reports/trends-metrics.json:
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
  - data/curves/keyset.json:
      title: The loss of keyset's network on held-out titles
      x: step
      y: loss
  - reports/mean-f1.json:
      title: Mean F1 (keyset and fast were fitted to development labels)
      template: bar_horizontal_sorted
      x: f1
      y: method
