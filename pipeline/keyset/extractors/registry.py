"""The methods by name. Each is imported only when it is asked for."""

import pkgutil

from keyset.errors import KeysetError
from keyset.extractors.base import Method

METHODS = {
    "keyset": "keyset:Keyset",
    "fast": "fast:Fast",
    "setmatch": "setmatch:SetMatch",
    "jointgl": "jointgl:JointGL",
    "keygames": "keygames:KeyGames",
    "embedrank": "embedrank:EmbedRank",
    "sifrank": "sifrank:SIFRank",
    "sifrank-plus": "sifrank:SIFRankPlus",
    "mderank": "mderank:MDERank",
    "tfidf": "tfidf:TfIdf",
    "yake": "yake:Yake",
    "rake": "rake:Rake",
    "keybert": "keybert:KeyBert",
    "keybert-np": "keybert:KeyBertNounPhrases",
}


def method_type(name: str) -> type[Method]:
    if name not in METHODS:
        raise KeysetError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return pkgutil.resolve_name(f"keyset.extractors.{METHODS[name]}")
