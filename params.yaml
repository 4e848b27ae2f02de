# The settings of every stage. An unknown key is an error.

fetch:
  mirror: null  # tried before the network; null takes the environment's KEYSET_MIRROR
  sources:
    inspec.tar.gz:
      url: https://raw.githubusercontent.com/snkim/AutomaticKeyphraseExtraction/cd662646e4f1f6a2f6957a5aee6885cb2a74afb9/Hulth2003.tar.gz
      sha256: 0cca8dbc5ec28e6638cf75a38263f341d94743259252e6b7fff2f02e6028610f
    duc2001-texts.zip:
      url: https://raw.githubusercontent.com/boudinfl/duc-2001-pre/50d432bc3e02e65500fe0ff78a1025e39a43c9a7/src/raw-txt.zip
      sha256: f7af044bb1de28dba2d10e4faa27fa0a28fda2333115c7061c331ef44f268353
    duc2001-gold.json:
      url: https://raw.githubusercontent.com/boudinfl/duc-2001-pre/50d432bc3e02e65500fe0ff78a1025e39a43c9a7/references/test.reader.json
      sha256: cf4c279234786dce4cda73f4976aad2c82c12103a91d2cb26f7a67095f88f879
    semeval2010-test.jsonl:
      url: https://raw.githubusercontent.com/xnliang98/uke_ccrank/3f1d04e05de42972b190f67a2f4e50340faaa10d/data/SemEval2010/test.json
      sha256: ceae59d70e49fd0f4830ba72d9e847141c1aff95996339c67b6661d30183bf75
    semeval2010-full.zip:
      url: https://raw.githubusercontent.com/LIAAD/KeywordExtractor-Datasets/8cd1e18ab750143e2075457ef5e0481754e3e966/datasets/SemEval2010.zip
      sha256: d4d5e03f7e2c5f2d5fc7b85d656836ad16648adbc1e49d4a9c2bb2a65a41cab0
    semeval2010-train-gold.json:
      url: https://raw.githubusercontent.com/boudinfl/semeval-2010-pre/9e5efde6de1f10264ae6af5b273d08babad27a99/references/train.reader.json
      sha256: 221edff3f9675a4606755855616da0e08f45d77b0136bf4ce21a2f6fd19c470d
    kpcrowd.zip:
      url: https://raw.githubusercontent.com/LIAAD/KeywordExtractor-Datasets/8cd1e18ab750143e2075457ef5e0481754e3e966/datasets/500N-KPCrowd-v1.1.zip
      sha256: ee422c40d2655ee59c02add44319ea9b7a9b25947dc21947da73a2a6e47fbbf7
    jointgl-inspec-test.jsonl:
      url: https://raw.githubusercontent.com/xnliang98/uke_ccrank/3f1d04e05de42972b190f67a2f4e50340faaa10d/data/Inspec/test.json
      sha256: bebb31b37aee35560aac25393ec8110549c8e2db6b9e4e4305e037f1e065d08e
    jointgl-inspec-predictions.txt:
      url: https://raw.githubusercontent.com/xnliang98/uke_ccrank/3f1d04e05de42972b190f67a2f4e50340faaa10d/data/Inspec/predicted.txt
      sha256: 4d70ea7544465884d06c1965f8a844b580cb174ba1be9238b65daa7834ad9a06
    au-trends-hourly.csv:
      url: https://raw.githubusercontent.com/joshnicholas/trends/07b6dbe8fb5169e59e131c93b3d7ef6682b2dfb8/data/Aus_google_trends.csv
      sha256: c894c7f8f7449e339dd54b6a4d144e09bac68b23b15b63b28e31c3c212bde138
    au-headlines-guardian.csv:
      url: https://raw.githubusercontent.com/joshnicholas/trends/2b8807a0e4bf0e917e3912624193ad4c3f466502/data/guardian_pop.csv
      sha256: 1ebc128a900ef6e0f61ca1c480462c82a0fc5ad4f7ea8551f8f285e681dcd38e
    au-headlines-abc.csv:
      url: https://raw.githubusercontent.com/joshnicholas/trends/b187201767aaf83064b05f17dce39e09aedf7c14/data/abc_pop.csv
      sha256: 91655c83bbef603a0ddeaf51134cdfe97501a147a9b63220221a930cb4890901
    au-headlines-newscomau.csv:
      url: https://raw.githubusercontent.com/joshnicholas/trends/b187201767aaf83064b05f17dce39e09aedf7c14/data/news_pop.csv
      sha256: 8086d1a8c046d5d21b310ea6294c7929e5b0475ed1a2cfd37b126729b6d7972c
    onestop:
      url: https://raw.githubusercontent.com/nishkalavallabhi/OneStopEnglishCorpus/37f8db3945cd2f3cc0caafe45674147b224349be/Texts-SeparatedByReadingLevel/Adv-Txt/
      registry: data/labels/onestop.registry.txt
    wikinews.jsonl:
      url: https://raw.githubusercontent.com/dexter/dexter-datasets/8a933bfce43ba0238d3b9e2ca065d41c22205cf5/entity-saliency/saliency-dataset.json
      sha256: 489971b04c3b9e0bf4d787395794af1fc27e542a56a2f9797de383bf0f1e3ae1
    agnews.csv:
      url: https://raw.githubusercontent.com/mhjabreel/CharCnn_Keras/555590db4219b1243abb1918effd6a7425a2d75f/data/ag_news_csv/test.csv
      sha256: 521465c2428ed7f02f8d6db6ffdd4b5447c1c701962353eb2c40d548c3c85699
    ewt-dev.conllu:
      url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-dev.conllu
      sha256: 531a54ff90d6ab12201c5a50c3e78e6ddac4de69abc4bce5d275d3cd29efe2b6
    bosque-dev.conllu:
      url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/5de7ac34028ff6d1718031a4b0ae895717ed8dbe/pt_bosque-ud-dev.conllu
      sha256: f8a67abae12fbab85a3995204a6459d1958c11065062d4ea5349d6b914e78f81
    ewt-test.conllu:
      url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-test.conllu
      sha256: e266e515a0a7547657ed3d90d9ba46487d6bd251f27ad4269d4e8a427c8555cd
    bosque-test.conllu:
      url: https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/5de7ac34028ff6d1718031a4b0ae895717ed8dbe/pt_bosque-ud-test.conllu
      sha256: 9a824650b7a02cf411f6e09b39e8fb423c85e1a5fb3a55b87e7f4c0c2ea5b3bb
    gnad.csv:
      url: https://raw.githubusercontent.com/tblock/10kGNAD/da845fe4a16f02a8de10903ffbc636d1c8d21862/test.csv
      sha256: 68ba71a01919261f36b362b6a31e7fa34255dde102a5586db23d72eae2e41514
    papyrus-en.tsv:
      url: https://raw.githubusercontent.com/smolPixel/French-keyphrase-generation/1c2baadb389eb2168b437337dd2da7f20ec08a93/data/papyrus_e/dev.tsv
      sha256: 61a38d004c4f7116ceb0de84928620e8ad37b8cbaf23c60e2d8efa63e52536a4
    papyrus-fr.tsv:
      url: https://raw.githubusercontent.com/smolPixel/French-keyphrase-generation/1c2baadb389eb2168b437337dd2da7f20ec08a93/data/papyrus_f/dev.tsv
      sha256: fddfbf39aeab2c4c667c5f9002c222d959f16933155dbd1da58a09890cdc0e2b
    acm-chi-2019.bib:
      url: https://raw.githubusercontent.com/boudinfl/acm-cr/0e65d68f5caae0eb902f4a3881575fd37fdb53e8/data/acm-dl/chi/chi-2019.bib
      sha256: 5caabaff3ac05ad7d9e02c4ec2c1080ce4ac80fefc6ec27a0b2d22e773a501b7
    acm-mm-2020.bib:
      url: https://raw.githubusercontent.com/boudinfl/acm-cr/0e65d68f5caae0eb902f4a3881575fd37fdb53e8/data/acm-dl/mm/mm-2020.bib
      sha256: a851290fa36c466889aaae208bc6ac1ebc3993087535cfa5bf7ef6ec3f4bb2f8
    acm-cikm-2019.bib:
      url: https://raw.githubusercontent.com/boudinfl/acm-cr/0e65d68f5caae0eb902f4a3881575fd37fdb53e8/data/acm-dl/cikm/cikm-2019.bib
      sha256: 4eb1148c4444e02a4ac2dddde13dfc8e7dc6a7542014a5b9e0343b24c2e4b759
    acm-tist.bib:
      url: https://raw.githubusercontent.com/boudinfl/acm-cr/0e65d68f5caae0eb902f4a3881575fd37fdb53e8/data/acm-dl/journals/tist.bib
      sha256: 5316e8b9346ac1ea7c3948b20688d3d14c8b74976f0f0269de6bea87789931f8
    acm-ijhc.bib:
      url: https://raw.githubusercontent.com/boudinfl/acm-cr/0e65d68f5caae0eb902f4a3881575fd37fdb53e8/data/acm-dl/journals/ijhc.bib
      sha256: b00e733167d61fa561757f389b2a1db5b3a8b89990b4321393075c80532113b1

ingest:
  inspec: {reader: inspec, files: [inspec.tar.gz], test_documents: 500}
  duc2001: {reader: duc2001, files: [duc2001-texts.zip, duc2001-gold.json], test_documents: 308}
  semeval2010:
    reader: semeval2010
    files: [semeval2010-test.jsonl, semeval2010-full.zip, semeval2010-train-gold.json]
    test_documents: 100
  kpcrowd: {reader: kpcrowd, files: [kpcrowd.zip, data/labels/kpcrowd.jsonl], test_documents: 0}
  onestop: {reader: onestop, files: [onestop, data/labels/onestop.jsonl], test_documents: 0}
  wikinews: {reader: wikinews, files: [wikinews.jsonl, data/labels/wikinews.jsonl], test_documents: 0}
  agnews: {reader: agnews, files: [agnews.csv, data/labels/agnews.jsonl], test_documents: 0}
  ewt: {reader: ewt, files: [ewt-dev.conllu, ewt-test.conllu, data/labels/ewt.jsonl], test_documents: 0}
  acm:
    reader: acm
    files: [acm-chi-2019.bib, acm-cikm-2019.bib, acm-ijhc.bib, acm-mm-2020.bib, acm-tist.bib]
    test_documents: 0
  papyrus-fr: {reader: papyrus_fr, files: [papyrus-fr.tsv], test_documents: 0}
  gnad: {reader: gnad, files: [gnad.csv, data/labels/gnad.jsonl], test_documents: 0}
  bosque: {reader: bosque, files: [bosque-dev.conllu, bosque-test.conllu, data/labels/bosque.jsonl], test_documents: 0}

# What every method is scored on. Add any table that `keyset evaluate` reads: see docs/pipeline.md.
benchmarks:
  inspec: {table: data/documents/inspec.parquet}
  duc2001: {table: data/documents/duc2001.parquet}
  semeval2010: {table: data/documents/semeval2010.parquet}
  # mine: {table: /path/to/labelled.csv}

candidates:
  patterns: [a1, a2, a3]
  truncate_at: 512  # tokens

# The span model of keyset and fast.
distil:
  english: {model: Xenova/all-MiniLM-L6-v2, dimensions: 128}
  multilingual:
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    dimensions: 128
    pieces: 100000
    word_lists: [ar, ca, cs, da, de, el, en, es, fa, fi, fr, hi, hu, id, it, lt, nb, nl, pl, pt, ro, ru, sh, sv, ta, tr]

# What each kind of vectors is trained with. `authors` chose broader phrases than readers do, and get weights of their own.
mixtures:
  english:
    corpora:
      inspec: {weight: 1.3}
      semeval2010: {weight: 3}
      kpcrowd: {weight: 2}
      onestop: {weight: 2}
      wikinews: {weight: 1.5}
      agnews: {noun_phrases: data/labels/agnews.jsonl}
      ewt: {treebanks: [ewt-dev.conllu, ewt-test.conllu]}
      acm: {documents: 1000, weight: 0.7, authors: true}
    sentences: {en: data/labels/noun-phrases/en.txt}
  multilingual:
    corpora:
      inspec: {documents: 400}
      kpcrowd: {}
      wikinews: {}
      agnews: {documents: 900, weight: 0.7, noun_phrases: data/labels/agnews.jsonl}
      ewt: {treebanks: [ewt-dev.conllu, ewt-test.conllu]}
      gnad: {language: de, weight: 2}
      bosque: {language: pt, weight: 2, treebanks: [bosque-dev.conllu, bosque-test.conllu]}
      papyrus-fr: {language: fr, documents: 1000}
    sentences:
      en: data/labels/noun-phrases/en.txt
      de: data/labels/noun-phrases/de.txt
      es: data/labels/noun-phrases/es.txt
      fi: data/labels/noun-phrases/fi.txt
      fr: data/labels/noun-phrases/fr.txt
      id: data/labels/noun-phrases/id.txt
      it: data/labels/noun-phrases/it.txt
      nl: data/labels/noun-phrases/nl.txt
      pl: data/labels/noun-phrases/pl.txt
      ru: data/labels/noun-phrases/ru.txt
      sv: data/labels/noun-phrases/sv.txt
      tr: data/labels/noun-phrases/tr.txt

train:
  fast: {vectors: english}
  # The half is the third layer's attention.
  contextual: {vectors: english, layers: 2.5, schedule: {epochs: 8, seed: 1}}
  multilingual: {vectors: multilingual, schedule: {epochs: 8}}

tune:
  models:
    keyset: {networks: [fast, contextual], corpora: [inspec, semeval2010, kpcrowd, onestop, wikinews, agnews, ewt]}
    fast: {networks: [fast], corpora: [inspec, semeval2010, kpcrowd, onestop, wikinews, agnews, ewt]}
    multilingual: {networks: [multilingual], corpora: [gnad, bosque, papyrus-fr, wikinews], nesting: true}

ablation: {models: [fast, multilingual], epochs: 2}
score_fit:
  papyrus-en: {table: papyrus-en.tsv, held_out_every: 3, sizes: [30, 100, 300, 1000]}
score_languages:
  corpora: {gnad: de, bosque: pt, papyrus-fr: fr}
  methods:
    yake: {max_words: 3}
    keybert: {model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, max_words: 1}

# SetMatch, repaired: see docs/setmatch.md. The profile `literal` is the paper as it is written, sized for two CPU
# cores, and `paper` has its own sizes.
proposers:
  b1:  # a prompted stand-in for the paper's snrspeaks/KeyPhraseTransformer
    model: google/flan-t5-small
    prompt: "Generate keywords for this sentence: {text}"
    separator: ","
    max_output_pieces: 14
  b2: {model: Xenova/all-MiniLM-L6-v2, max_words: 2, per_document: 100, per_sentence: 5}

setmatch_unions:
  benchmarks: {}  # such as `b2-512: [duc2001]`, for A1 joined with a B strategy. The unions lower F1.

# Both networks train on these texts, without labels.
setmatch_texts: {corpora: [inspec, kpcrowd], splits: [train], per_corpus: 250, seed: 0}

prune:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  keep: 30
  recurrence: 0.5
  strategy: a1-512
  training_strategy: a1-512
  training_documents: null  # all
  hold_out_titles: true

train_set_function:
  kind: pooled
  pairs: title
  cues: true
  subset: 15
  epochs: 10
  batch_size: 8
  learning_rate: 1.0e-5
  cue_learning_rate: 3.0e-3
  margin: 0.02
  triplet_weight: 0.3333333333333333
  orthogonal_weight: 0.3333333333333333
  reconstruction_weight: 0.3333333333333333
  max_steps: null
  seed: 0

train_agent:
  attention: 16
  cues: true
  subset: 5
  samples: 32
  likelihood: draws
  baseline: teacher
  epochs: 3
  batch_size: 8
  learning_rate: 2.0e-3
  max_steps: null
  seed: 0

methods:
  keyset: {weights: data/models/keyset}
  fast: {weights: data/models/keyset}
  yake: {max_words: 3, deduplication: 0.9, window: 1}
  rake: {max_words: 3}
  tfidf: {max_words: 4}
  # KeyBERT's default encoder, exported to ONNX, which is quicker. Two words are far better than 3 on Inspec validation.
  keybert: {model: Xenova/all-MiniLM-L6-v2, backend: onnx, max_words: 2}
  keybert-np: {model: Xenova/all-MiniLM-L6-v2, backend: onnx}
  jointgl: {model: sentence-transformers/all-MiniLM-L6-v2}
  keygames: {model: Xenova/all-MiniLM-L6-v2}

extract:
  methods: [tfidf, yake, rake, keygames]  # those that need no block of their own in dvc.yaml
  keybert: [keybert, keybert-np]

score:
  methods: [keyset, fast, setmatch, jointgl, keygames, keybert-np, keybert, tfidf, yake, rake]

report:
  timings: true  # show the figure that `make benchmark` draws

trends_split:
  posts: [data/raw/au-headlines-abc.csv, data/raw/au-headlines-guardian.csv, data/raw/au-headlines-newscomau.csv]
  searches: [data/raw/au-trends-hourly.csv]
  aliases: []  # files with the names of one thing on each line
  timezone: Australia/Brisbane
  week_starts: sunday
  first: "2021-02-21"  # the files run a few days past whole weeks at both ends
  last: "2021-11-27"
  queries: 25
  shard_posts: 2000

trends_count:
  lead: keyset  # the others are compared with it, and the briefing follows it
  budget: 3  # keywords a post in the comparison at an equal number
  match: exact  # or stem
  block: []
  language: auto
  methods:  # `top: null` keeps all of a post's keywords
    keyset: {top: 10, settings: {model: Xenova/all-MiniLM-L6-v2, names: true, name_bonus: 2.0}}
    fast: {top: 10, settings: {names: true, name_bonus: 2.0}}
    tfidf: {top: 10}
    rake: {top: null, settings: {max_words: 100}}
    yake: {top: 20}
    keybert-daily: {top: 5, settings: {model: Xenova/all-MiniLM-L6-v2, max_words: 2}}
    keybert-weekly: {top: 5, settings: {model: Xenova/all-MiniLM-L6-v2, max_words: 2}}
    chance: {top: 10}
    every-ngram: {top: null}

# A stage counts each of these. `pooled` is keybert-daily with keybert-weekly, and `references` is chance with every-ngram.
trends_stages: [keyset, fast, tfidf, rake, yake, pooled, references]

trends_report:
  about: >-
    The most-read headlines of ABC News, Guardian Australia and news.com.au against Google's trending searches
    for Australia, both recorded hourly by Josh Nicholas (github.com/joshnicholas/trends).
    KeyBERT takes phrases of up to two words, since most trending queries are names.
    keyset and fast are supervised, but were trained on none of these headlines.
  development_weeks: 20
  quotations: 3  # data/trends/report has an example post in every row
  published: true

coverage:
  labels: data/labels/au-coverage.csv
  development_weeks: ["2021-02-28", "2021-04-25", "2021-06-20", "2021-08-15", "2021-10-10"]

# The Prefect deployments. No stage reads these.
trends_weekly:
  cron: 0 6 * * 1
  archive: archive/trends
  scheduler: null  # a Dask scheduler's address

trends_snapshot:
  country: null  # such as GB; until then nothing is scheduled
  cron: "*/10 * * * *"  # the feed lists only the ten newest trends
  folder: archive/snapshots
