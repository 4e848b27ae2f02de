"""As published by Song et al., "Unsupervised Keyphrase Extraction by Learning Neural Keyphrase Set Function"."""

Triple = tuple[float, float, float]


def _by_benchmark(*rows: Triple) -> dict[str, Triple]:
    return dict(zip(("inspec", "duc2001", "semeval2010"), rows, strict=False))


# Table 2: F1@5, F1@10 and F1@15. EmbedRank is its sent2vec row.
F1 = {
    "embedrank": _by_benchmark((29.88, 37.09, 38.40), (27.16, 31.85, 31.52), (5.40, 8.91, 10.06)),
    "keygames": _by_benchmark((32.12, 40.48, 40.94), (24.42, 28.28, 29.77), (11.93, 14.35, 14.62)),
    "sifrank": _by_benchmark((29.11, 38.80, 39.59), (24.27, 27.43, 27.86)),
    "sifrank-plus": _by_benchmark((28.49, 36.77, 38.82), (30.88, 33.37, 32.24)),
    "jointgl": _by_benchmark((32.61, 40.17, 41.09), (28.62, 35.52, 36.29), (13.02, 19.35, 21.72)),
    "mderank": _by_benchmark((27.85, 34.36, 36.40), (23.31, 26.65, 26.42), (13.05, 18.27, 20.35)),
    "setmatch": _by_benchmark((33.54, 40.63, 42.11), (31.19, 36.34, 38.72), (14.44, 20.79, 24.18)),
}

# Not from the paper: the Inspec predictions in JointGL's repository, scored by keyset.
JOINTGL_PREDICTIONS = {"headline": (29.62, 35.78, 36.58), "repeats": (31.77, 39.23, 41.16)}

# Table 3: R@50 and R@M on Inspec, DUC2001 and SemEval2010.
RECALL = {
    strategy: dict(zip(("inspec", "duc2001", "semeval2010"), pairs, strict=True))
    for strategy, pairs in {
        "a1-512": ((0.5350, 0.5359), (0.5845, 0.6840), (0.2885, 0.3301)),
        "a2-512": ((0.5267, 0.5309), (0.5540, 0.6793), (0.2730, 0.3383)),
        "a3-512": ((0.5321, 0.5330), (0.5791, 0.6770), (0.2822, 0.3288)),
        "b1-512": ((0.2901, 0.2901), (0.3425, 0.3538), (0.3490, 0.3756)),
        "b2-512": ((0.4107, 0.5328), (0.3082, 0.4844), (0.3597, 0.4340)),
        "a1+b1-512": ((0.6263, 0.6314), (0.5826, 0.7933), (0.3778, 0.5020)),
        "a1+b2-512": ((0.6197, 0.6894), (0.5827, 0.8211), (0.2853, 0.4353)),
        "a1-whole": ((0.5492, 0.5503), (0.5845, 0.7960), (0.2885, 0.4789)),
        "a2-whole": ((0.5407, 0.5452), (0.5540, 0.7932), (0.2730, 0.4893)),
        "a3-whole": ((0.5452, 0.5465), (0.5791, 0.7898), (0.2822, 0.4859)),
        "b1-whole": ((0.0041, 0.0041), (0.3605, 0.3826), (0.3449, 0.4093)),
        "b2-whole": ((0.2781, 0.2784), (0.2796, 0.3935), (0.2187, 0.3744)),
        "a1+b1-whole": ((0.5354, 0.5471), (0.5831, 0.8556), (0.3609, 0.5785)),
        "a1+b2-whole": ((0.6078, 0.6228), (0.5833, 0.8661), (0.2853, 0.5601)),
    }.items()
}

# Tables 4 and 5, on SemEval2010: accuracy, and F1 at the three cutoffs.
ABLATIONS = {
    "reconstruction": (0.12, (9.96, 17.41, 20.76)),
    "no-orthogonal": (0.98, (11.13, 16.31, 20.49)),
    "no-reconstruction": (0.81, (12.32, 18.66, 22.93)),
    "all-losses": (0.96, (14.44, 20.79, 24.18)),
    "a2-pairs": (0.91, (14.10, 19.69, 22.09)),
    "a3-pairs": (0.93, (14.32, 20.08, 22.17)),
}

# Table 6: Duplicate%@15 and EditDist@15.
DIVERSITY = {
    "jointgl": {"inspec": (34.91, 32.77), "duc2001": (31.60, 34.53), "semeval2010": (54.90, 44.48)},
    "setmatch": {"inspec": (28.55, 32.14), "duc2001": (27.96, 33.01), "semeval2010": (39.88, 35.63)},
    "gold": {"inspec": (14.95, 31.37), "duc2001": (13.60, 31.65), "semeval2010": (15.88, 30.56)},
}
