"""Who "she" is, and what "it" is."""

import json
from typing import Literal, NamedTuple

from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.nouns import ME, chain, identity, is_pet, is_someone, owner_of
from max3.language.clauses.tokens import OWNS, Phrase, key_at, keys, tokens, written

Sort = Literal["male", "female", "person", "pet", "thing", "several"]
REMEMBERED = 5
LONGEST_MENTION = 40  # words; more is no noun phrase
# The sorts of referent that each pronoun can mean, in the order in which they are tried.
FITS = {
    **dict.fromkeys(("he", "him", "his"), ({"male", "person", "pet"},)),
    **dict.fromkeys(("she", "her", "hers"), ({"female", "person", "pet"},)),
    **dict.fromkeys(("they", "them", "their"), ({"several"}, {"person", "male", "female"})),
    **dict.fromkeys(("it", "its"), ({"thing", "pet"},)),
}
GENDERS: tuple[Sort, ...] = ("female", "male")
NEVER_OWNED = CLOSED | KIND.adverbs | KIND.near_days | {""}  # "I saw her today", as against "her car"


class Referent(NamedTuple):
    text: str
    sort: Sort

    def called(self, pronoun: str) -> "Referent":
        """Someone who has been called "she" is no longer a possible "he"."""
        gender = next((gender for gender in GENDERS if gender in FITS[pronoun][0]), None)
        return self._replace(sort=gender) if gender and self.sort == "person" else self


def _sort_of(words: Phrase, name: Phrase) -> Sort:
    noun = chain(words)[-1][-1]
    is_plural = noun == "children" or (noun.endswith("s") and lexicon.lemma(noun, "noun") not in (None, noun))
    if is_plural or "and" in keys(words):
        return "several"
    if not is_someone(words):
        return "thing"
    if is_pet(noun):
        return "pet"
    clues = {noun, noun.removesuffix("s"), key_at(name, 0), words[0].key}
    return next((gender for gender in GENDERS if clues & getattr(KIND, gender)), "person")


class Referents:
    """What one speaker has lately talked of, the most prominent first. It travels in their replies' context."""

    def __init__(self, *saved: str | None) -> None:
        """From what each of the last turns saved, the latest first."""
        found = [Referent(*fields) for turn in saved for fields in json.loads(turn or "[]")]
        distinct: dict[object, Referent] = {}
        for referent in dict.fromkeys(found):
            if len(distinct) < REMEMBERED:
                distinct.setdefault(identity(tokens(referent.text)), referent)
        self.recent = list(distinct.values())
        self._used: list[Referent] = []
        self._own: set[Referent] = set()

    def saved(self) -> str:
        """Only this turn's. A reply that named an earlier turn's would have to be erased when that is forgotten."""
        return json.dumps([each for each in self.recent[:REMEMBERED] if each in self._own], ensure_ascii=False)

    def mention(self, words: Phrase, name: Phrase = ()) -> None:
        """It, and then whoever owns it."""
        if len(words) > LONGEST_MENTION:
            return
        if key_at(words, 1) == "and":
            self.mention(words[2:])
            self.mention(words[:1])
        elif OWNS in words:
            self.mention(owner_of(words))
        if chain(words) not in ((), (ME,)) and words[0].key not in KIND.anaphors:
            sort: Sort = next((known.sort for known in self.recent if known.text == written(words)), "person")
            self._promote(Referent(written(words), _sort_of(words, name) if sort == "person" else sort))

    def settle(self) -> None:
        """Whoever a pronoun stood for is still the one being talked about."""
        while self._used:
            self._promote(self._used.pop())

    def _promote(self, referent: Referent) -> None:
        same = identity(tokens(referent.text))
        self._own.add(referent)
        self.recent = [referent, *(other for other in self.recent[:REMEMBERED] if identity(tokens(other.text)) != same)]

    def _meaning(self, pronoun: str) -> Phrase:
        meant = next((known for sorts in FITS.get(pronoun, ()) for known in self.recent if known.sort in sorts), None)
        if not meant:
            return ()
        self._used.append(meant.called(pronoun))
        return tokens(meant.text)

    def resolved(self, words: Phrase) -> Phrase:
        """With the first pronoun replaced. Any later one still reads rightly beside it."""
        for n, (_, key) in enumerate(words):
            if meant := self._meaning(key):
                if key in KIND.possessive_pronouns or (key == "her" and key_at(words, n + 1) not in NEVER_OWNED):
                    meant += (OWNS,)
                return words[:n] + meant + words[n + 1 :]
        return words
