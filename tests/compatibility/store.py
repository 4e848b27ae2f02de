"""The record of how stored/ was made: by release df10c21, whose modules this imports. It is never run again.

cd tests/compatibility/stored && PYTHONPATH=CHECKOUT_OF_DF10C21/pipeline python ../store.py
"""

import json
import re
import string
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import torch
from keyset.candidates.patterns import pattern_candidates
from keyset.learning.setmatch.agent import Agent, AgentShape
from tokenizers import BertWordPieceTokenizer
from transformers import BertConfig, BertModel

from keyset import Extractor, tables
from keyset.cli.app import main
from keyset.text.porter import porter

# Model-written.
TEXTS = {
    "007": "Tidal turbines turn strong currents into steady power. Local fishers fear for salmon migration.",
    "café": "Farmers expect a poor wheat harvest after a dry spring. Grain prices rose, and the café sells dearer bread.",  # noqa: E501
}
GOLD = {"007": ["tidal turbines", "salmon migration"], "café": ["wheat harvest", "grain prices"]}
POSTS = """date,outlet,text
2024-03-04,Harbour Post,Storm Ilsa closes the Marlow Bridge
2024-03-05,Valley Times,Power cuts follow Storm Ilsa
2024-03-06,Valley Times,Bakers warn of dearer bread
2024-03-11,Harbour Post,Ferry strike halts the island crossings
2024-03-12,Valley Times,Talks fail in the ferry strike
2024-03-13,Harbour Post,Engineers reopen the Marlow Bridge
"""
SEARCHES = """week,query,weight
2024-03-03,Storm Ilsa,100
2024-03-03,Marlow Bridge,60
2024-03-03,lottery,20
2024-03-10,ferry strike,100
2024-03-10,Marlow Bridge,40
2024-03-10,eclipse,10
"""


def keyset(line):
    with suppress(SystemExit):
        main([*line.split(), "--jobs", "1"])


rows = [{"id": key, "text": text, "keyphrases": GOLD[key]} for key, text in TEXTS.items()]
Path("labelled.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
Path("posts.csv").write_text(POSTS)
Path("searches.csv").write_text(SEARCHES)

documents = [
    {"split": "test", "id": key, "text": text, "stems": porter(text), "gold": list(map(porter, GOLD[key]))}
    for key, text in TEXTS.items()
]
tables.DOCUMENTS.write(Path("documents.parquet"), documents)
tables.write_candidates(Path("candidates.parquet"), {"news": {k: pattern_candidates(v) for k, v in TEXTS.items()}})
for ending in ("parquet", "jsonl", "csv"):
    keyset(f"extract labelled.jsonl --method tfidf --top 15 --output predictions.{ending}")
keyset("trends --posts posts.csv --searches searches.csv --method tfidf --no-references --output trends")

words = sorted({*re.findall(r"\w+|\S", " ".join(TEXTS.values()).lower()), *string.ascii_lowercase})
pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words, *(f"##{each}" for each in string.ascii_lowercase)]
torch.manual_seed(0)
shape = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
BertModel(BertConfig(vocab_size=len(pieces), initializer_range=0.3, **shape)).save_pretrained("encoder")
BertWordPieceTokenizer({piece: at for at, piece in enumerate(pieces)}).save("encoder/tokenizer.json", pretty=False)
Agent(AgentShape(encoder="encoder", dimensions=8)).save(Path("agent"))

read = {
    "documents": [asdict(each) for each in tables.read_documents(Path("documents.parquet"), "test")],
    "candidates": {
        key: list(map(asdict, each)) for key, each in tables.read_candidates(Path("candidates.parquet"))["news"].items()
    },
    "agent": [list(map(asdict, each)) for each in Extractor("setmatch", model="agent").extract(list(TEXTS.values()))],
}
Path("as-read.json").write_text(json.dumps(read) + "\n")
