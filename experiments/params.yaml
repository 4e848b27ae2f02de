# The settings of the SetMatch experiments, sized for two CPU cores. An unknown key is an error.
# `documents` is the size of a seeded sample of a split. A smaller sample is part of every larger one.

pruner: {encoder: &minilm sentence-transformers/all-MiniLM-L6-v2, keep: 30}

baselines:
  jointgl-bert:
    method: jointgl
    settings: {model: google-bert/bert-base-uncased}
    documents: {inspec: 120}
  jointgl:
    method: jointgl
    settings: {model: *minilm}
    documents: &comparison {inspec: 40, duc2001: 15, semeval2010: 15}
  keygames:
    method: keygames
    settings: {model: Xenova/all-MiniLM-L6-v2}
    documents: *comparison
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
  documents: {inspec: 30, duc2001: 8, semeval2010: 8}

# As in profiles/literal.yaml.
literal_texts: &literal_texts {corpora: [semeval2010, kpcrowd]}
literal_function:
  encoder: *minilm
  latent_dimensions: 256
  documents: 64
  epochs: 1
  batch_size: 2
  learning_rate: 5.0e-5

pools:
  training:
    literal:
      texts: *literal_texts
      prune: {training_strategy: a1-512, training_documents: 64}
    bodies:
      texts: &texts {corpora: [inspec, kpcrowd], splits: [train], per_corpus: 250}
      prune: &bodies {training_strategy: a1-512, training_documents: null, hold_out_titles: true}
    working:
      texts: *texts
      prune: {<<: *bodies, recurrence: 0.5}
    a2:
      texts: *texts
      prune: {<<: *bodies, recurrence: 0.5, training_strategy: a2-512}
    a3:
      texts: *texts
      prune: {<<: *bodies, recurrence: 0.5, training_strategy: a3-512}
  dev:
    a1-512: {strategy: a1-512, recurrence: 0.5, documents: &dev {inspec: 80, kpcrowd: 40, semeval2010: 30}}
    a2-512: {strategy: a2-512, recurrence: 0.5, documents: *dev}
    a3-512: {strategy: a3-512, recurrence: 0.5, documents: *dev}
    a1-whole: {strategy: a1-whole, recurrence: 0.5, documents: *dev}
    a1+b2-512: {strategy: a1+b2-512, recurrence: 0.5, documents: *dev}
  test:
    unions:
      strategy: {inspec: a1+b2-whole, duc2001: a1+b2-512, semeval2010: a1+b1-512}
      recurrence: 0
      documents: &walk {inspec: 100, duc2001: 50, semeval2010: 50}
    a1: {strategy: a1-512, recurrence: 0, documents: *walk}
    working: {strategy: a1-512, recurrence: 0.5, documents: {inspec: 200, duc2001: 100, semeval2010: 100}}

# `common` is train_set_function in the main params.yaml. `training` names other training pools than `working`.
set_functions:
  common: {epochs: 10, batch_size: 8, learning_rate: 1.0e-5, cue_learning_rate: 3.0e-3, margin: 0.02}
  variants:
    working: {}
    no-cues: {cues: false}
    reconstruction: {triplet_weight: 0, orthogonal_weight: 0}
    no-orthogonal: {orthogonal_weight: 0}
    no-reconstruction: {reconstruction_weight: 0}
    a2-pairs: {training: a2}
    a3-pairs: {training: a3}
    title-words: {pairs: title-words}
    teacher-pairs: {pairs: teacher}
    truncated: {pairs: truncated}

agents:
  seeds: [0, 1, 2]
  walk:
    - change: The literal reading
      sets:
        pools: unions
        training: literal
        set_function: literal
        agent: {subset: 15, epochs: 10, batch_size: 2, learning_rate: 1.0e-4}
    - change: Take A1 alone, with no union
      sets: {pools: a1}
    - change: Reward the untrained cosine of the pooled phrases and the document
      sets: {set_function: untrained}
    - change: Train on more texts, without their titles, in larger and faster steps
      sets: {training: bodies, agent: {epochs: 3, batch_size: 8, learning_rate: 2.0e-3}}
    - change: Start the agent from its teacher, and correct it by self-attention
      sets: {agent: {attention: 16}}
    - change: Draw 32 sets a text, and use their true probability for equation 9's
      sets: {agent: {samples: 32, likelihood: draws}}
    - change: Let the pruner count a phrase's occurrences
      sets: {pools: working, training: working}
    - change: Train the set function on pairs of equal size, judged by the title
      sets: {set_function: no-cues}
    - change: Give both networks the five cues
      sets: {set_function: working, agent: {cues: true}}
    - change: Reward the first 5 phrases, not all 15
      sets: {agent: {subset: 5}}
  ablations:
    reconstruction: {set_function: reconstruction}
    no-orthogonal: {set_function: no-orthogonal}
    no-reconstruction: {set_function: no-reconstruction}
    a2-pairs: {set_function: a2-pairs}
    a3-pairs: {set_function: a3-pairs}
    title-words: {set_function: title-words}
    teacher-pairs: {set_function: teacher-pairs}
    truncated: {set_function: truncated}
    fixed-zero: {agent: {baseline: 0}}
    fixed-low: {agent: {baseline: 0.4}}
    fixed-near: {agent: {baseline: 0.8}}
    fixed-high: {agent: {baseline: 1.6}}

correlations: {subsets: 24, size: 15, literal_documents: 20}

selectors: {random_draws: 3, cosine_weight: 6}  # the best of 3, 6 and 12 on the development splits
