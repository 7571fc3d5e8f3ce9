"""From the words of a question to a thing, a relation and a direction that the net has learned."""

from collections.abc import Iterator
from typing import NamedTuple

from max3.actors.exchange.net.catalogue import Entry
from max3.actors.exchange.net.learned import Learned
from max3.actors.learner.asking import DATA, FURTHER
from max3.actors.learner.predicting import Query, likeliest
from max3.events.vocabulary import THING, Relation
from max3.language.frames import HARMLESS, PAST, fits, spans
from max3.language.phrasing import is_verbal
from max3.language.templates import phrases
from max3.language.words import CLASS, FUNCTION_WORDS, Words, stem, terms, without_article, words_of

PRONOUNS = phrases(DATA["pronouns"])
IMPLIED: dict[str, list[str]] = DATA["implied"]
HEDGES = frozenset(DATA["hedges"].split())
PREPOSITIONS = CLASS.prepositions | CLASS.places
ASKING = HARMLESS | PAST | CLASS.wh - {"why"} | CLASS.prepositions | CLASS.auxiliaries | {"his", "her", "he", "she"}
YES_OR_NO = CLASS.auxiliaries | {"whether", "if"}
OF_THE_SUBJECT = ("when", "where", "how")  # what these ask about is never the object
SORTS = phrases("kind of, type of, sort of")
# If its kind of thing usually stands at the other end, and that many times as often, word order is overruled.
USUAL, CLEARLY = 0.25, 5
LONGEST_NAME = 12  # words


class Sought(NamedTuple):
    """One way to read a question. Its name may name nothing."""

    name: Words
    relation: str
    reverse: bool
    is_by_order: bool = False  # the direction rests on word order alone


class Reading(NamedTuple):
    query: Query | None
    sought: Sought | None  # without a query, the likeliest reading that failed
    claimed: tuple[Entry, ...] = ()  # what a yes-or-no question puts forward


class Reader:
    def __init__(self, learned: Learned, recent: tuple[str, ...]) -> None:
        """`recent` has the IDs that a pronoun may stand for."""
        self._learned, self._catalogue, self._recent = learned, learned.catalogue, recent
        self._relations = [*self._catalogue.relations, *learned.notes.measures]

    def things(self, words: Words) -> list[Entry]:
        if words in PRONOUNS:
            return self._catalogue.entries(self._recent)
        bare = without_article(words)
        found = self._catalogue.called(" ".join(bare), words[0] in ("a", "an"))
        found = found or self._catalogue.called(" ".join(words))
        return [each for each in found if each.category == THING] if FUNCTION_WORDS.issuperset(bare) else found

    def read(self, question: Words) -> Reading:
        words = tuple(word for word in question if word not in HEDGES)
        plain = tuple(word for word in words if word not in FURTHER)
        if words and words[0] in FURTHER:  # "another language that Ada speaks"
            plain = ("what", *(word for word in plain if word not in ("that", "which")))
        for wording in dict.fromkeys([question, words, plain]):
            if wording and (reading := self._open(wording)).query:
                return reading
        if words and words[0] in YES_OR_NO and (claim := self._claim(words[words[0] in ("whether", "if") :])):
            return claim
        return reading

    def _open(self, words: Words) -> Reading:
        soughts = sorted([*self._by_frames(words), *self._by_cues(words)], key=lambda each: -len(each.name))
        queries = [
            (len(without_article(sought.name)), self._query(sought, meanings), sought)
            for sought in soughts
            if sought.relation in self._catalogue.relations and (meanings := self.things(sought.name))
        ]
        if not queries:
            named = [sought for sought in soughts if not ASKING.issuperset(sought.name)]
            return Reading(None, min(named, key=lambda sought: len(sought.name), default=None))
        # The longest name wins, and then the first relation that such a thing has.
        _, query, sought = max(queries, key=lambda found: (found[0], self._catalogue.fit(*found[1]) > 0))
        return Reading(query, sought)

    def _claim(self, words: Words) -> Reading | None:
        """ "Does Peru border Chile" is "what does Peru border", with an answer to check."""
        for size in range(min(LONGEST_NAME, len(words) - 2), 0, -1):
            if (claimed := self.things(words[-size:])) and (reading := self._open(("what", *words[:-size]))).query:
                return reading._replace(claimed=tuple(claimed))
        return None

    def _query(self, sought: Sought, meanings: list[Entry]) -> Query:
        query = likeliest(self._learned, meanings, sought.relation, sought.reverse)
        if not sought.is_by_order:
            return query
        other = likeliest(self._learned, meanings, sought.relation, not sought.reverse)
        is_clear = self._catalogue.fit(*other) > max(USUAL, CLEARLY * self._catalogue.fit(*query))
        return other if is_clear else query

    def _by_frames(self, words: Words) -> Iterator[Sought]:
        """The relations that MAX reasons with are asked for in many ways: "what money do they use in Peru"."""
        for frame, subject, _ in fits(words):
            relation = frame.relation or {"container": frame.category, "kinds": Relation.KIND_OF}.get(frame.walk)
            if relation in self._relations:
                yield Sought(subject, str(relation), frame.walk in ("reverse", "kinds"))

    def _by_cues(self, words: Words) -> Iterator[Sought]:
        """Any relation, by its own words. The one that accounts for most comes first."""
        stems = list(map(stem, words))
        spellings = [(relation, spelt) for relation in self._relations if (spelt := words_of(relation))]
        spellings += [(to, (cue,)) for cue in IMPLIED if cue in words for to in IMPLIED[cue] if to in self._relations]
        kinds = [n + 1 for n, word in enumerate(words) if word in ("which", "what")]  # "which firm makes anvils"
        if sorts := [n + 2 for n in kinds if words[n : n + 2] in SORTS]:  # "what kind of animal is a wombat"
            kinds, spellings = kinds + sorts, [pair for pair in spellings if pair[1] not in SORTS]
        found = []
        for relation, spelt in spellings:
            cues = set(terms(spelt) or map(stem, spelt[-1:]))
            if not cues <= set(stems) or ("not" in spelt) != ("not" in words):
                continue
            fitting = [
                word in ASKING or word in spelt or stems[n] in cues or n in kinds for n, word in enumerate(words)
            ]
            for start, end in spans(fitting):
                outside = [n for n in range(len(words)) if not start <= n < end and stems[n] in cues]
                if cues <= {stems[n] for n in outside} and end - start <= LONGEST_NAME:
                    is_implied = spelt != words_of(relation)
                    reverse = not is_implied and _names_the_object(spelt, words, start, end, outside[0])
                    order = is_implied, -len(cues), -len(set(spelt) & set(words))
                    is_by_order = not is_implied and words[0] not in OF_THE_SUBJECT
                    found.append((order, Sought(words[start:end], relation, reverse, is_by_order)))
        return (sought for _, sought in sorted(found, key=lambda pair: pair[0]))


def _names_the_object(relation: Words, words: Words, start: int, end: int, cue: int) -> bool:
    """A relation has a doer: Ada in (Ada, wrote, Notes), (Notes, author, Ada) and (Notes, written by, Ada)."""
    if words[0] in OF_THE_SUBJECT:
        return False
    is_noun = not is_verbal(" ".join(relation)) and relation[-1] not in PREPOSITIONS
    if "whose" in words:
        is_doer = True
    elif cue < start:  # "written by Ada", as against "wrote Notes" and "the author of Notes"
        is_doer = "by" in words[cue:start]
    elif words[-1] == "of":  # "what is Ada the author of"
        is_doer = True
    else:  # "Ada wrote", as against "Notes was written by", "Notes's author" and a bare "Notes author"
        is_owner = words[end] == "s" or words[start] in ("its", "his", "her", "their")
        is_doer = not (is_owner or words[-1] == "by" or (is_noun and words[cue] in relation))
    return is_doer == (is_noun or relation[-1] == "by")
