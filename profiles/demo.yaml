# The bundled sample in place of the real data. A key that ends in ! replaces its whole value.
fetch:
  mirror: data/sample
  sources!:
    papers.jsonl: {sha256: a1eb54b380e8ca32ee57e0d5b914d443c41f8e6da40d075d905260d38f1d1e96}
    news.jsonl: {sha256: 3040af6cdcee538057731d14a07d15e3ff71cfd19ebde94c0bb9d5fbec671e56}
    posts.csv: {sha256: c097c0fe334c3b7ffb4390b52f09071ccc3beb005af890256c5396ec0c3c19f7}
    searches.csv: {sha256: 1d34a378b3c31ed580a303746fb83b5a6a8718a3ea7f08d2cdb67570521a12f2}
ingest!:
  papers: {reader: sample, files: [papers.jsonl], test_documents: 5}
  news: {reader: sample, files: [news.jsonl], test_documents: 5}
benchmarks!:
  news: {table: data/documents/news.parquet}
candidates: {patterns: [a1]}
distil!:
  english: {model: Xenova/all-MiniLM-L6-v2, dimensions: 128}
mixtures!:
  english:
    corpora: {papers: {}, news: {}}
    sentences: {en: data/labels/noun-phrases/en.txt}
    most_sentences: 300
train!:
  fast: {vectors: english, schedule: {epochs: 12}}
tune:
  models!:
    keyset: {networks: [fast], corpora: [papers, news]}
    fast: {networks: [fast], corpora: [papers, news]}
ablation: {models: []}
score_fit!: {}
score_languages!: {corpora: {}, methods: {}}

setmatch_texts: {corpora: [papers, news], splits: [train, dev]}
train_set_function: {subset: 8, epochs: 3}

# Each stage takes seconds to start, so the demo leaves out a few baselines.
extract: {keybert: [keybert]}
score: {methods: [keyset, fast, setmatch, jointgl, keygames, keybert, tfidf, yake, rake]}
report: {timings: false}
trends_stages: [keyset, yake, pooled, references]
trends_count:
  methods!:
    keyset: {top: 10, settings: {names: true}}
    yake: {top: 20}
    keybert-daily: {top: 5, settings: {max_words: 2}}
    keybert-weekly: {top: 5, settings: {max_words: 2}}
    chance: {top: 10}
    every-ngram: {top: null}

trends_split:
  posts: [data/raw/posts.csv]
  searches: [data/raw/searches.csv]
  timezone: UTC
  first: null
  last: null
trends_report:
  about: A demonstration on model-written posts and searches. Its figures mean nothing.
  development_weeks: 2
  quotations: null
  published: false
coverage: {labels: data/sample/coverage.csv, development_weeks: []}
