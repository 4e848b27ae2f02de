# The SetMatch paper's own settings. They need a GPU: docs/setmatch.md gives the cost.

proposers:
  b1:
    model: snrspeaks/KeyPhraseTransformer
    prompt: "{text}"
    separator: "|"
    max_output_pieces: 64
  b2: {max_words: 3}

prune:
  encoder: google-bert/bert-base-uncased
  training_strategy: a1+b1-512
  training_documents: null  # all

train_set_function:
  encoder: google-bert/bert-base-uncased
  latent_dimensions: 512
  documents: null  # all
  epochs: 20
  dropout: 0.1

train_agent:
  epochs: 20
  learning_rate: 5.0e-5

methods:
  jointgl: {model: google-bert/bert-base-uncased}
