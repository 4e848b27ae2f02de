# The settings of every stage. An unknown key is an error.

fetch:
  mirror: ../shared/mirror  # tried before the network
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

ingest:
  inspec: {reader: inspec, files: [inspec.tar.gz], test_documents: 500}
  duc2001: {reader: duc2001, files: [duc2001-texts.zip, duc2001-gold.json], test_documents: 308}
  semeval2010:
    reader: semeval2010
    files: [semeval2010-test.jsonl, semeval2010-full.zip, semeval2010-train-gold.json]
    test_documents: 100
  kpcrowd: {reader: kpcrowd, files: [kpcrowd.zip], test_documents: 0}

# The corpora whose test splits are scored.
benchmarks: [inspec, duc2001, semeval2010]

methods:
  yake: {max_words: 3, deduplication: 0.9, window: 1}
  rake: {max_words: 3}
  tfidf: {max_words: 4}
  keybert: {model: sentence-transformers/all-MiniLM-L6-v2, max_words: 3}
  keybert-np: {model: sentence-transformers/all-MiniLM-L6-v2}
