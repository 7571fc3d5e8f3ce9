"""From a statement to its facts."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from max3.events.memory import FactLearned
from max3.language.clauses import CLOSED, DEFINITE, DETERMINERS, ENDS_A_NOUN, KIND, PHRASES
from max3.language.clauses.dating import Dated
from max3.language.clauses.doubts import without_doubts
from max3.language.clauses.facts import fact_of, one_by_one, time_of
from max3.language.clauses.implying import Part, is_agent, simplified
from max3.language.clauses.mending import mended, slip_in
from max3.language.clauses.nouns import is_being, is_me, is_name, with_possessives
from max3.language.clauses.predicates import Predicate, predicate
from max3.language.clauses.referents import Referents
from max3.language.clauses.rewriting import in_order, with_month, without_purpose
from max3.language.clauses.splitting import LAST_NAMED, SAME_SUBJECT, clauses
from max3.language.clauses.tokens import (
    EXCLAMATIONS,
    OWNS,
    Phrase,
    bare,
    first_of,
    has_any,
    key_at,
    keys,
    opens,
    phrase,
    tokens,
    trimmed,
    without,
    written,
)
from max3.language.clauses.verbs import find_verb
from max3.language.lexicon import lemma
from max3.language.numbers import in_digits

SURE, UNSURE = 0.9, 0.4
MOST_WORDS = 300  # beyond this it is a document, kept whole
BEFORE_A_NAME = ENDS_A_NOUN | KIND.naming


class Claim(NamedTuple):
    fact: FactLearned
    is_change: bool = False  # "now", "instead"
    is_addition: bool = False  # "also", "another"


def claims(text: str, now: datetime, referents: Referents) -> list[Claim]:
    """Empty if it is all wishing and supposing."""
    words = tokens(in_digits(text))
    if len(words) > MOST_WORDS:
        return [_verbatim(text, SURE, now)]
    words = without_purpose(with_month(with_possessives(words)))
    words, correction = slip_in(words) or (words, ())
    words, is_unsure = without_doubts(words)
    reader = Reader(now, referents, is_unsure)
    parts = clauses(words)
    parts = [part for part in parts if keys(part) not in EXCLAMATIONS] or parts
    found = [claim for clause in parts for claim in reader.read(clause)]
    if correction and found and (meant := mended(found[-1].fact, correction, now)):
        found[-1:] = claims(meant, now, referents)
    if found and not any(claim.fact.relation for claim in found):
        return [_verbatim(text, found[0].fact.confidence, now)]
    return found


def _verbatim(text: str, confidence: float, now: datetime) -> Claim:
    return Claim(FactLearned(subject="", relation="", object=text.strip(), confidence=confidence, at=now))


class Reader:
    """Reads one utterance's clauses in order, since each may lean on the one before."""

    def __init__(self, now: datetime, referents: Referents, is_unsure: bool) -> None:
        self._now, self._referents, self._is_unsure = now, referents, is_unsure
        self._last = Part((), Predicate((), (), ""))
        self._is_supposing = False
        self._named: set[str] = set()

    def read(self, clause: Phrase) -> Iterator[Claim]:
        words, is_doubted = without_doubts(self._with_subject(trimmed(clause)))
        if opens(words, "it 's", "it is") and (role := _left_open(self._last)):
            words = role + words[1:]
        words = _carried_on(self._last, words) or words
        self._is_supposing = self._is_supposing or _is_unreal(words)
        if not words or self._is_supposing:
            return
        confidence = UNSURE if self._is_unsure or is_doubted else SURE
        time = time_of(words, self._now)
        words = in_order(trimmed(time.rest), self._referents)
        if found := find_verb(words):
            said = predicate(words[found.at :])
            if time.when or not _is_broken_off(said):
                subject = bare(words[: found.at])
                subject = subject if not self._named and _is_impersonal(subject, said) else self._in_full(subject)
                yield from self._claims(clause, subject, said, time, UNSURE if _is_hedged(said) else confidence)
        elif len(clause) > 2 or not self._last.subject:
            yield _verbatim(written(clause), confidence, self._now)

    def _with_subject(self, words: Phrase) -> Phrase:
        if words[:1] == (SAME_SUBJECT,):
            return self._last.subject + words[1:]
        return _last_named(self._last.said.object) + words[1:] if words[:1] == (LAST_NAMED,) else words

    def _in_full(self, subject: Phrase) -> Phrase:
        if len(subject) > 1 and subject[-1].key in ("he", "she", "they"):  # "my friend Jo, she…"
            subject = bare(subject[:-1])
        if opens(subject[-1:], "'s", "mine") and (owned := self._last.subject[1:]):  # "…and Dad's is in June"
            owner = phrase("my") if len(subject) == 1 else subject
            subject = owner + (owned[owned.index(OWNS) + 1 :] if OWNS in owned else owned)
        meant = self._referents.resolved(subject) if subject[0].key in KIND.anaphors else subject
        is_stale = subject[0].key == "it" and self._named and meant[-1].key not in self._named
        return subject if is_stale else meant  # after a clause of its own, "it" is nothing from an earlier turn

    def _claims(self, clause: Phrase, subject: Phrase, said: Predicate, time: Dated, trust: float) -> Iterator[Claim]:
        if is_me(subject) or (is_agent(subject) and said.verb in KIND.changing):
            said = said._replace(object=self._referents.resolved(said.object))
        is_change = has_any(clause, KIND.changed) or said.aspect == "began"
        parts = list(simplified(subject, said, bool(time.when)))
        for part in parts:
            for item in one_by_one(part.subject, part.said):
                fact = fact_of(part.subject, item, time if part.is_main else Dated(()), trust, self._now)
                yield Claim(fact, is_change or part.is_change, has_any(clause, KIND.adding))
        self._note(parts)

    def _note(self, parts: list[Part]) -> None:
        self._last = main = next(part for part in parts if part.is_main)
        if thing := first_thing(main.said.object, main.said.verb, main.said.link, main.subject):
            self._referents.mention(thing)
        for part in parts:
            self._referents.mention(part.subject, part.said.object)
            if not opens(part.subject, "that", "this"):  # "no, that's wrong, it's 4471"
                self._named.update(keys(part.subject + part.said.object))
        self._referents.settle()


def _is_impersonal(subject: Phrase, said: Predicate) -> bool:
    """The "they" of "they've put the rent up" and "they say it'll snow" is nobody from an earlier turn."""
    if keys(subject) != ("they",):
        return False
    is_decreed = said.verb.partition(" ")[0] in KIND.decreeing and not said.link
    is_of_a_thing = has_any(said.object[:2], {"the", "my", "our"})
    return (is_decreed and is_of_a_thing) or (said.verb in ("say", "reckon") and said.tense == "present")


def _left_open(last: Part) -> Phrase:
    """What "it" is after "our vet isn't Kwan" or "I switched dentists"."""
    said, thing = last.said, without(last.said.object, KIND.adverbs | DETERMINERS | {"again"})
    if said.verb == "be" and said.negated:
        return last.subject
    if said.verb in ("switch", "change") and is_me(last.subject) and 0 < len(thing) < 3 and not has_any(thing, CLOSED):
        return phrase("my") + thing[:-1] + phrase(lemma(thing[-1].key, "noun") or thing[-1].text)
    return ()


def _carried_on(last: Part, words: Phrase) -> Phrase:
    """The verb that "I'm with Monzo now" takes from "I used to bank with Halifax" or "I've switched banks"."""
    words, said = words[1:] if opens(words, "now") else words, last.said
    is_somewhere = opens(words, "he 's", "she 's", "he is", "she is") and key_at(words, 2) in ("at", "in")
    if is_somewhere and said.negated and said.verb in ("live", "work"):
        return words[:1] + phrase(f"{said.verb}s") + words[2:]
    if not (opens(words, "i am", "we are") and key_at(words, 2) in ("at", "with", "in") and is_me(last.subject)):
        return ()
    if said.aspect == "former" and said.link and said.verb != "be":
        return words[:1] + phrase(f"now {said.verb} {said.link}") + words[3:]
    if said.verb == "move" and keys(said.object) in ((), ("house",), ("flat",)):
        return words[:1] + phrase("live") + words[2:]
    if said.negated and said.verb in ("live", "work"):
        return words[:1] + phrase(said.verb) + words[2:]
    if opens(said.object[-2:], "new job"):
        return words[:1] + phrase("now work at") + words[3:]
    if said.verb != "be" and (role := _left_open(last)):
        return (words[:1] + phrase("now bank with") if role[-1].key == "bank" else role + phrase("is now")) + words[3:]
    return ()


def _is_unreal(words: Phrase) -> bool:
    said = keys(words)
    is_advice = opens(words, "if") and not has_any(words, KIND.counterfactual)  # "if it trips, press reset"
    opens_so = key_at(words, 0) in KIND.unreal or said[:2] in PHRASES.suppositions
    return (opens_so and not is_advice) or "would" in said[1:4] or said[-1:] == ("someday",)


def _is_broken_off(said: Predicate) -> bool:
    """As in "my name is, hang on…"."""
    return said.verb == "be" and key_at(said.object, 0) in ("", ",") and said.relation[-1].key in KIND.be


def _is_hedged(said: Predicate) -> bool:
    """As "might come" is, and "couldn't come" is not."""
    return has_any(said.relation, KIND.doubt) and not (said.negated and "could" in keys(said.relation))


def _last_named(words: Phrase) -> Phrase:
    """Whom "who" means, after "I have a friend" or "I had lunch with Jo"."""
    start = max((n for n, word in enumerate(words) if word.key in BEFORE_A_NAME), default=-1)
    if key_at(words, start) in KIND.indefinite:
        return phrase("my") + words[start + 1 :]
    return words[start:] if key_at(words, start) in DETERMINERS else words[start + 1 :]


def first_thing(words: Phrase, verb: str, link: str, subject: Phrase) -> Phrase:
    """The object, if a pronoun could next mean it. What one has just got is one's own: "a kayak", "my kayak"."""
    if (at := first_of(words, KIND.naming, 1)) + 1 < len(words):  # "I was at school with a girl called Jo"
        return words[at + 1 : first_of(words, CLOSED, at + 2)]
    is_a_role = link == "as" or verb in KIND.equating  # "a nurse" is the speaker, and nobody else to talk of
    if not words or link in KIND.places or is_a_role or words[0].key in KIND.anaphors:
        return ()
    thing = words[: first_of(words, ENDS_A_NOUN, 1)]
    first, is_alive = thing[0].key, is_being(thing[-1].key)
    owner = phrase("my") if is_me(subject) else (*subject[: first_of(subject, KIND.prepositions, 1)], OWNS)
    if first in KIND.indefinite:
        return (owner if verb in KIND.having else phrase("the")) + thing[1:]
    if verb in KIND.having and first not in CLOSED and is_alive:  # "I have 2 cats"
        return owner + (thing[1:] if first.isdigit() else thing)
    return thing if (first in DEFINITE and len(thing) > 1) or is_name(thing[0]) or is_alive else ()
