# The settings of the SetMatch experiments, sized for two CPU cores. An unknown key is an error.
# `documents` is the size of a seeded sample of a test split. A smaller sample is part of every larger one.

baselines:
  jointgl-bert:
    method: jointgl
    settings: {model: google-bert/bert-base-uncased}
    documents: {inspec: 500}
  jointgl:
    method: jointgl
    settings: {model: &minilm sentence-transformers/all-MiniLM-L6-v2}
    documents: &comparison {inspec: 50, duc2001: 25, semeval2010: 25}
  embedrank:
    method: embedrank
    settings: {model: Xenova/all-MiniLM-L6-v2}
    documents: *comparison
  sifrank:
    method: sifrank
    settings: {model: *minilm}
    documents: *comparison
  sifrank-plus:
    method: sifrank-plus
    settings: {model: *minilm}
    documents: *comparison
  mderank:
    method: mderank
    settings: {model: *minilm, window: 254}  # the authors' 510 costs four times as much
    documents: *comparison

proposers:
  b1:
    model: google/flan-t5-small
    prompt: "Generate keywords for this sentence: {text}"
    separator: ","
    max_output_pieces: 14
  b2: {model: Xenova/all-MiniLM-L6-v2, max_words: 2, per_document: 100, per_sentence: 5}

strategies:
  names: [a1-512, a2-512, a3-512, b1-512, b2-512, a1+b1-512, a1+b2-512,
          a1-whole, a2-whole, a3-whole, b1-whole, b2-whole, a1+b1-whole, a1+b2-whole]
  documents: {inspec: 30, duc2001: 10, semeval2010: 10}

setmatch_texts: {corpora: [semeval2010, kpcrowd], seed: 0}

prune:
  encoder: *minilm
  keep: 30
  training_strategy: a1-512
  training_documents: 48
  unions: {inspec: a1+b2-whole, duc2001: a1+b2-512, semeval2010: a1+b1-512}
  documents: {inspec: 50, duc2001: 50, semeval2010: 50}

set_functions:
  common:
    encoder: *minilm
    latent_dimensions: 256
    documents: 32
    epochs: 1
    batch_size: 2
    learning_rate: 5.0e-5
  variants:
    long: {documents: 128}
    all-losses: {}
    reconstruction: {triplet_weight: 0, orthogonal_weight: 0}
    no-orthogonal: {orthogonal_weight: 0}
    no-reconstruction: {reconstruction_weight: 0}
    a2-pairs: {positive: a2-whole, negative: a2-512}
    a3-pairs: {positive: a3-whole, negative: a3-512}

agents:
  common: {subset: 15, epochs: 5, batch_size: 2, learning_rate: 1.0e-4}
  seeds: [0, 1, 2]
  runs:
    setmatch: {set_function: long}
    tanh: {set_function: long, changes: {activation: tanh}}
    # The teacher's reward on the training texts is near -0.1.
    fixed-low: {set_function: long, changes: {baseline: -0.5}}
    fixed-near: {set_function: long, changes: {baseline: -0.1}}
    fixed-zero: {set_function: long, changes: {baseline: 0}}
    fixed-high: {set_function: long, changes: {baseline: 0.5}}
    all-losses: {set_function: all-losses}
    reconstruction: {set_function: reconstruction}
    no-orthogonal: {set_function: no-orthogonal}
    no-reconstruction: {set_function: no-reconstruction}
    a2-pairs: {set_function: a2-pairs}
    a3-pairs: {set_function: a3-pairs}

accuracy: {benchmark: semeval2010, documents: 25}

correlations: {set_function: long, subsets: 16, size: 15}

selectors: {agent: setmatch, random_draws: 3, greedy_documents: 10}
