"""Statements and questions about people's own lives, taken apart. `data/clauses.toml` holds the vocabulary.

Start at `statements.claims` and `questions.query`. Both stand on `verbs`, `nouns` and `tokens`.
"""

from types import SimpleNamespace

from max3.language import load

DATA = load("clauses")
KIND = SimpleNamespace(**{name: frozenset(words.split()) for name, words in DATA["classes"].items()})
PHRASES = SimpleNamespace(
    **{
        name: sorted((tuple(p.split()) for p in phrases), key=len, reverse=True)
        for name, phrases in DATA["phrases"].items()
    }
)
AUXILIARIES: frozenset[str] = KIND.be | KIND.have | KIND.do | KIND.modals
WH: frozenset[str] = KIND.wh
DEFINITE: frozenset[str] = KIND.possessives | {"the"}
DETERMINERS: frozenset[str] = KIND.determiners | KIND.possessives
CLOSED: frozenset[str] = frozenset().union(
    *(AUXILIARIES, WH, DETERMINERS, KIND.subjects, KIND.speaker, KIND.anaphors),
    *(KIND.prepositions, KIND.subordinators, ("and", "or", "but", "you", "there", "not", "'s", ",", ".")),
)
ENDS_A_NOUN = CLOSED - {"'s"}
