"""From a statement to its facts."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from max3.events.memory import FactLearned
from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND, PHRASES, rewriting
from max3.language.clauses.dating import Dated, dated, in_full
from max3.language.clauses.mending import mended, slip_in
from max3.language.clauses.nouns import ME, chain, is_being, is_name, is_someone, with_possessives
from max3.language.clauses.referents import Referents
from max3.language.clauses.slots import slot_of
from max3.language.clauses.splitting import LAST_NAMED, SAME_SUBJECT, clauses
from max3.language.clauses.tokens import (
    OWNS,
    Phrase,
    Word,
    after,
    bare,
    before,
    find,
    keys,
    phrase,
    tokens,
    trimmed,
    written,
)
from max3.language.clauses.verbs import Predicate, find_verb, predicate
from max3.language.numbers import in_digits

SURE, UNSURE = 0.9, 0.4
HAVING = ("have", "get", "buy", "adopt", "drive", "own")
LISTED = ("allergy", "liking", "language", "play", "fear")
MOST_WORDS = 300  # beyond this it is a document, kept whole


class Claim(NamedTuple):
    fact: FactLearned
    is_change: bool = False  # "now", "instead"
    is_addition: bool = False  # "also", "another"


def claims(text: str, now: datetime, referents: Referents) -> list[Claim]:
    """Empty if it is all wishing and supposing."""
    words = with_possessives(tokens(in_digits(text)))
    reader = Reader(now, referents)
    if len(words) > MOST_WORDS:
        return [reader.verbatim(text, SURE)]
    words, value = slip_in(words) or (words, ())
    words, is_unsure = _without_doubts(words)
    found = [claim for clause in clauses(words) for claim in reader.read(clause, is_unsure)]
    if value and found and (meant := mended(found[-1].fact, value, now)):
        found[-1:] = claims(meant, now, referents)
    return (
        found
        if any(claim.fact.relation for claim in found) or not found
        else [reader.verbatim(text, found[0].fact.confidence)]
    )


def _without_doubts(words: Phrase) -> tuple[Phrase, bool]:
    """Doubt at either end covers the whole utterance. "I think" before "about" or "of" is no doubt."""
    words = after(words, PHRASES.openers)
    rest = after(words, PHRASES.doubts)
    rest = (
        words
        if keys(rest[:1]) in (("about",), ("of",), ("in",), ("from",))
        else after(rest, [("that",), ("but",), ("if",)])
        if rest != words
        else rest
    )
    for doubt in PHRASES.doubts:
        at = find(rest, doubt, 2)
        if (
            at
            and (len(rest) - at - len(doubt) < 2 or rest[at - 1].key in (",", "but"))
            and (len(doubt) > 1 or at + 1 == len(rest))
        ):
            return before(rest[:at], [("but",), ("though",), ("although",)]), True
    return (rest, True) if rest and rest != words else (words, False)


def is_unreal(words: Phrase) -> bool:
    said = keys(words)
    opens_so = said[0] in KIND.unreal or said[:2] in (("what", "if"), ("i", "wish"), ("one", "day"), ("lets", "say"))
    is_advice = said[0] == "if" and {"would", "could", "were", "had", "only"}.isdisjoint(
        said
    )  # "if it trips, press reset"
    return (opens_so and not is_advice) or "would" in said[1:4] or said[-1] == "someday"


class Reader:
    """Reads one utterance's clauses in order, since each may lean on the one before."""

    def __init__(self, now: datetime, referents: Referents) -> None:
        self._now, self._referents = now, referents
        self._subject: Phrase = ()
        self._object: Phrase = ()
        self._is_supposing = self._is_denial = False

    def verbatim(self, text: str, confidence: float) -> Claim:
        return Claim(FactLearned(subject="", relation="", object=text.strip(), confidence=confidence, at=self._now))

    def read(self, clause: Phrase, is_unsure: bool) -> Iterator[Claim]:
        markers = set(keys(clause))
        words = trimmed(clause)
        if words[:1] in ((SAME_SUBJECT,), (LAST_NAMED,)):
            words = (self._subject if words[0] == SAME_SUBJECT else rewriting.last_named(self._object)) + words[1:]
        words, is_doubted = _without_doubts(words)
        if not words:
            return
        if keys(words[:2]) in (("it", "'s"), ("it", "is")) and self._is_denial:
            words = self._subject + words[1:]  # "our vet isn't Kwan, it's Kwok"
        self._is_supposing = self._is_supposing or is_unreal(words)
        if self._is_supposing:
            return
        confidence = UNSURE if is_unsure or is_doubted else SURE
        time = self._time_of(words)
        words = rewriting.in_order(trimmed(time.rest), self._referents)
        found = find_verb(words)
        if not found:
            if len(clause) > 2 or not self._subject:
                yield self.verbatim(written(clause), confidence)
            return
        subject, said = bare(words[: found[0]]), predicate(words[found[0] :])
        if (
            said.verb == "be"
            and not time.when
            and keys(said.object[:1]) in ((), (",",))
            and said.relation[-1].key in KIND.be
        ):
            return  # broken off: "my name is, hang on…"
        if len(subject) > 1 and subject[-1].key in ("he", "she", "they"):
            subject = bare(subject[:-1])  # "my friend Jo, she…"
        if keys(subject[-1:]) in (("'s",), ("mine",)) and (owned := self._subject[1:]):  # "…and Dad's is in June"
            subject = (phrase("my") if len(subject) == 1 else subject) + (
                owned[owned.index(OWNS) + 1 :] if OWNS in owned else owned
            )
        if subject[0].key in KIND.subjects - {"i", "we"} or subject[0].key in KIND.anaphors:
            subject = self._referents.resolved(subject)
        if chain(subject) == (ME,):
            said = said._replace(object=self._referents.resolved(said.object))
        if not KIND.doubt.isdisjoint(keys(said.relation)) and not (said.negated and "could" in keys(said.relation)):
            confidence = UNSURE
        is_change = bool(markers & KIND.changed) or said.aspect == "began"
        parts = list(rewriting.simplified(subject, said, bool(time.when)))
        for part in parts:
            for said in _one_by_one(part):
                fact = self._fact(part.subject, said, time if part.is_main else Dated(()), confidence)
                yield Claim(fact, is_change or part.is_change, bool(markers & KIND.adding))
        self._note(parts)

    def _time_of(self, words: Phrase) -> Dated:
        """Which way "on Friday" leans depends on the tense, which is read with the time left out."""
        ahead = dated(words, self._now, "future")
        plain = rewriting.with_speaker(trimmed(ahead.rest))
        found = find_verb(plain) if ahead.when else None
        if not found:
            return Dated(words)
        said = predicate(plain[found[0] :])
        is_rescheduled = said.verb in KIND.changing | {"book", "schedule", "arrange"} and (
            "to" in keys(words) or "for" in keys(words)
        )
        is_moving = said.verb == "move" and is_someone(plain[: found[0]]) and said.link
        if ahead.bound == "since" or (
            said.tense == "past"
            and not (is_rescheduled and not is_moving)
            and (said.verb != "be" or keys(said.relation)[0] != "is")
        ):
            return dated(words, self._now, "past")
        is_value = said.verb in ("be", "call", "name") and not said.object and not ahead.is_relative
        noun = chain(plain[: found[0]])[-1:] or ((),)
        is_label = (
            not KIND.attributes.isdisjoint(noun[0])
            or said.verb != "be"
            or (is_someone(plain[: found[0]]) and len(ahead.said) == 1)
        )
        return Dated(words) if is_value and is_label else ahead  # "my pin is 2019", "my daughter is called April"

    def _fact(self, subject: Phrase, said: Predicate, time: Dated, confidence: float) -> FactLearned:
        slot, about = slot_of(subject, said, bool(time.when))
        is_dislike = said.verb in KIND.disliking
        is_plain_present = said.tense == "present" and not said.aspect and not time.is_relative
        has_date = any(word.key[0].isdigit() for word in time.said) and time.when and time.when.grain != "minute"
        is_annual = not KIND.annual.isdisjoint(keys(subject))
        words = written(time.said)
        if time.when and (time.is_relative or (not is_annual and (has_date or not is_plain_present))):
            words = in_full(time.when, self._now, time.bound)
        elif time.bound:
            words = f"{time.bound} {words}"
        was_state = (
            said.tense == "past" and keys(said.relation)[0] not in KIND.have and said.verb in ("live", "work", "drive")
        )
        return FactLearned(
            subject=written(subject),
            relation=written(word for word in said.relation if word.key != "just"),
            object=written(said.object),
            time=words,
            verb=said.verb,
            slot=slot,
            about=written(about),
            negated=(said.negated != is_dislike) or said.aspect == "ended",
            is_past=said.aspect == "former" or (was_state and bool(slot) and said.aspect != "began"),
            when=time.when,
            confidence=confidence,
            at=self._now,
        )

    def _note(self, parts: list[rewriting.Part]) -> None:
        main = next((part for part in parts if part.is_main), parts[0])
        self._subject, self._object, self._is_denial = (
            main.subject,
            main.said.object,
            main.said.negated and main.said.verb == "be",
        )
        if thing := first_thing(main.said.object, main.said.verb, main.said.link, main.subject):
            self._referents.mention(thing)
        for part in parts:
            self._referents.mention(part.subject, part.said.object)
        self._referents.settle()


def _one_by_one(part: rewriting.Part) -> list[Predicate]:
    """Each of "latex and kiwi" is a fact, so that one can change or be forgotten alone. "Fish and chips" is one thing."""
    said, pieces = part.said, [list[Word]()]
    for word in said.object:
        pieces.append([]) if word.key in ("and", ",") else pieces[-1].append(word)
    is_list = (
        all(len(piece) < 5 for piece in pieces)
        and "and" in keys(said.object)
        and not all(map(is_name, said.object[::2]))
    )
    if (
        not is_list
        or slot_of(part.subject, said, False)[0] not in LISTED
        or lexicon.is_word(" ".join(keys(said.object)))
    ):
        return [said]
    return [said._replace(object=tuple(piece)) for piece in pieces if piece]


def first_thing(words: Phrase, verb: str, link: str, subject: Phrase) -> Phrase:
    """The object, if a pronoun could next mean it. What one has just got is one's own: "a kayak", "my kayak"."""
    end = next((n for n in range(1, len(words)) if words[n].key in CLOSED - {"'s"}), len(words))
    head = next((n for n in range(1, len(subject)) if subject[n].key in KIND.prepositions), None)
    owner = phrase("my") if chain(subject) == (ME,) else (*subject[:head], OWNS)
    if not words or link in KIND.places or verb in ("be", "call", "name") or words[0].key in KIND.anaphors:
        return ()
    if at := find(words[:end], ["called"]) or find(words[:end], ["named"]):
        return words[at + 1 : end]
    if words[0].key in ("a", "an"):
        return (owner if verb in HAVING else phrase("the")) + words[1:end]
    if verb in HAVING and words[0].key not in CLOSED and is_being(words[end - 1].key):
        return owner + words[words[0].key.isdigit() : end]
    is_noun = words[0].key in KIND.possessives | {"the"} and end > 1
    return words[:end] if is_noun or is_name(words[0]) or is_being(words[end - 1].key) else ()
