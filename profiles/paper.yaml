# SetMatch as the paper is written, at its own sizes. They need a GPU: docs/setmatch.md gives the cost.
# `dvc repro` then also replaces the package's agent; `git restore pipeline/keyset/setmatch/shipped` brings it back.

proposers:
  b1:
    model: snrspeaks/KeyPhraseTransformer
    prompt: "{text}"
    separator: "|"
    max_output_pieces: 64
    repetition_penalty: 2.5
  b2: {max_words: 3}

setmatch_unions:
  benchmarks!:
    b1-512: [semeval2010]
    b2-512: [duc2001]
    b2-whole: [inspec]

setmatch_texts!: {corpora: [semeval2010, kpcrowd]}

prune!:
  encoder: google-bert/bert-base-uncased
  training_strategy: a1+b1-512
  training_documents: null  # all

train_set_function!:
  kind: text
  encoder: google-bert/bert-base-uncased
  latent_dimensions: 512
  documents: null  # all
  epochs: 20
  batch_size: 2
  learning_rate: 5.0e-5
  dropout: 0.1
  margin: 1.0
  max_steps: null

train_agent!: {subset: 15, baseline: teacher, epochs: 20, batch_size: 2, learning_rate: 5.0e-5, max_steps: null}

methods:
  jointgl: {model: google-bert/bert-base-uncased}
