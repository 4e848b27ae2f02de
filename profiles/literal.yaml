# SetMatch as the paper is written, sized for two CPU cores. It scores little above chance: see docs/setmatch.md.
# `dvc repro` then also replaces the package's agent; `git restore pipeline/keyset/setmatch/shipped` brings it back.

setmatch_unions:
  benchmarks!:  # whose candidates are A1 joined with this strategy, as in the paper's section 5.3
    b1-512: [semeval2010]
    b2-512: [duc2001]
    b2-whole: [inspec]

setmatch_texts!: {corpora: [semeval2010, kpcrowd]}

prune!:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  training_strategy: a1-512
  training_documents: 64

train_set_function!:
  kind: text
  encoder: sentence-transformers/all-MiniLM-L6-v2
  latent_dimensions: 256
  positive: a1-whole
  negative: a1-512
  documents: 64
  epochs: 1
  batch_size: 2
  learning_rate: 5.0e-5
  dropout: 0.0  # it doubles the cost of a step on a CPU
  margin: 1.0

train_agent!: {subset: 15, baseline: teacher, epochs: 10, batch_size: 2, learning_rate: 1.0e-4}
