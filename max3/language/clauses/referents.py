"""Who "she" is, and what "it" is."""

import json
from typing import NamedTuple

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, KIND
from max3.language.clauses.nouns import ME, chain, identity, is_pet, is_someone
from max3.language.clauses.tokens import OWNS, Phrase, keys, tokens, written

REMEMBERED = 5
# The sorts of referent that each pronoun can mean, in the order in which they are tried.
FITS = {
    **dict.fromkeys(("he", "him", "his"), ({"male", "person", "pet"},)),
    **dict.fromkeys(("she", "her", "hers"), ({"female", "person", "pet"},)),
    **dict.fromkeys(("they", "them", "their"), ({"several"}, {"person", "male", "female"})),
    **dict.fromkeys(("it", "its"), ({"thing", "pet"},)),
}


class Referent(NamedTuple):
    text: str
    sort: str


def sort_of(words: Phrase, name: Phrase = ()) -> str:
    noun = chain(words)[-1][-1]
    clues = {noun, noun.removesuffix("s"), *keys(name[:1]), *keys(words[:1])}
    if (
        "and" in keys(words)
        or (noun.endswith("s") and lexicon.lemma(noun, "noun") not in (None, noun))
        or noun == "children"
    ):
        return "several"
    if not is_someone(words):
        return "thing"
    return "pet" if is_pet(noun) else "female" if clues & KIND.female else "male" if clues & KIND.male else "person"


class Referents:
    """What one speaker has lately talked of, the most prominent first. It travels in their replies' context."""

    def __init__(self, saved: str | None = None) -> None:
        self.recent = [Referent(*fields) for fields in json.loads(saved or "[]")]
        self._used: list[Referent] = []

    def saved(self) -> str:
        return json.dumps(self.recent[:REMEMBERED], ensure_ascii=False)

    def mention(self, words: Phrase, name: Phrase = ()) -> None:
        """It, and then whoever owns it."""
        if "and" in keys(words[1:2]):
            self.mention(words[2:])
            self.mention(words[:1])
        elif OWNS in words:
            self.mention(words[: len(words) - 1 - words[::-1].index(OWNS)])
        if chain(words) not in ((), (ME,)) and words[0].key not in KIND.anaphors:
            sort = next((known.sort for known in self.recent if known.text == written(words)), "person")
            self._promote(Referent(written(words), sort_of(words, name) if sort == "person" else sort))

    def settle(self) -> None:
        """Whoever a pronoun stood for is still the one being talked about."""
        while self._used:
            self._promote(self._used.pop())

    def _promote(self, referent: Referent) -> None:
        same = identity(tokens(referent.text))
        self.recent = [referent, *(other for other in self.recent[:REMEMBERED] if identity(tokens(other.text)) != same)]

    def meaning(self, pronoun: str) -> Phrase | None:
        for sorts in FITS[pronoun]:
            for referent in self.recent:
                if referent.sort in sorts:
                    gender = min(FITS[pronoun][0] & {"male", "female"}, default="")
                    self._used.append(
                        referent._replace(sort=gender) if gender and referent.sort == "person" else referent
                    )
                    return tokens(referent.text)
        return None

    def resolved(self, words: Phrase) -> Phrase:
        """With the first pronoun replaced. Any later one still reads rightly beside it."""
        for n, word in enumerate(words):
            following = words[n + 1].key if n + 1 < len(words) else "."
            if word.key in FITS and (meant := self.meaning(word.key)):
                is_noun = following not in CLOSED | AUXILIARIES and following not in KIND.adverbs | {
                    "tomorrow",
                    "today",
                    "yesterday",
                }
                owns = word.key in ("his", "its", "their", "hers") or (word.key == "her" and is_noun)
                return (*words[:n], *meant, *(OWNS,) * owns, *words[n + 1 :])
        return words
