"""Write down one subject and predicate as facts, with the time that belongs to them."""

from datetime import datetime

from max3.events.memory import FactLearned
from max3.language import lexicon
from max3.language.clauses import KIND
from max3.language.clauses.dating import Dated, dated, in_full
from max3.language.clauses.nouns import chain, is_name, is_someone
from max3.language.clauses.predicates import Predicate, predicate
from max3.language.clauses.rewriting import with_speaker
from max3.language.clauses.slots import slot_of
from max3.language.clauses.tokens import Phrase, has_any, key_at, keys, split, trimmed, without, written
from max3.language.clauses.verbs import find_verb

LISTED = ("allergy", "liking", "language", "play", "fear")  # slots whose values come in lists
LONGEST_ITEM = 4  # words
SCHEDULING = KIND.changing | KIND.booking


def time_of(words: Phrase, now: datetime) -> Dated:
    """Which way "on Friday" leans depends on the tense, which is read with the time left out."""
    ahead = dated(words, now, "future")
    if not ahead.when or not (found := find_verb(plain := with_speaker(trimmed(ahead.rest)))):
        return Dated(words)
    subject, said = plain[: found.at], predicate(plain[found.at :])
    if ahead.bound == "since" or (said.tense == "past" and not _is_scheduled(subject, said, words)):
        return dated(words, now, "past")
    return Dated(words) if _is_label(subject, said, ahead) else ahead


def _is_scheduled(subject: Phrase, said: Predicate, words: Phrase) -> bool:
    """The verb is past but its time is not: "I booked it for Friday", as against "I moved to Hull in May"."""
    is_moving_house = said.verb == "move" and said.link and is_someone(subject)
    return said.verb in SCHEDULING and has_any(words, {"to", "for"}) and not is_moving_house


def _is_label(subject: Phrase, said: Predicate, time: Dated) -> bool:
    """It only looks like a time: "my pin is 2019", "my daughter is called April"."""
    if said.verb not in ("be", "call", "name") or said.object:
        return False
    if time.is_relative:
        return has_any(subject[-1:], KIND.credentials)
    is_attribute = any(key in KIND.attributes for link in chain(subject)[-1:] for key in link)
    return is_attribute or said.verb != "be" or (is_someone(subject) and len(time.said) == 1)


def one_by_one(subject: Phrase, said: Predicate) -> list[Predicate]:
    """Each of "latex and kiwi" is a fact, so that one can change or be forgotten alone. "Fish and chips" is one."""
    words, items = said.object, split(said.object, {"and", ","})
    if "and" not in keys(words) or any(len(item) > LONGEST_ITEM for item in items):
        return [said]
    is_one_thing = all(map(is_name, words[::2])) or lexicon.is_word(" ".join(keys(words)))
    if is_one_thing or slot_of(subject, said, has_time=False)[0] not in LISTED:
        return [said]
    return [said._replace(object=item) for item in items]


def fact_of(subject: Phrase, said: Predicate, time: Dated, confidence: float, now: datetime) -> FactLearned:
    slot, about = slot_of(subject, said, bool(time.when))
    return FactLearned(
        subject=written(subject),
        relation=written(without(said.relation, {"just"})),
        object=written(said.object),
        time=_time_in_words(subject, said, time, now),
        verb=said.verb,
        slot=slot,
        about=written(about),
        negated=said.negated != (said.verb in KIND.disliking) or said.aspect == "ended",
        is_past=said.aspect == "former" or (bool(slot) and _no_longer_holds(said)),
        when=time.when,
        confidence=confidence,
        at=now,
    )


def _no_longer_holds(said: Predicate) -> bool:
    """As with "I lived in Hull", but not "I have lived in Hull" or "I started working at Acme"."""
    is_simple_past = said.tense == "past" and key_at(said.relation, 0) not in KIND.have
    return is_simple_past and said.verb in KIND.lasting and said.aspect != "began"


def _time_in_words(subject: Phrase, said: Predicate, time: Dated, now: datetime) -> str:
    """One occasion is given in full. What comes round again, as in "the bins go out on Tuesday", stays as said."""
    if not time.when:
        return ""
    has_date = time.when.grain != "minute" and any(key[0].isdigit() for key in keys(time.said))
    is_habit = said.tense == "present" and not said.aspect and not has_date
    if has_any(time.said, KIND.feasts):  # it will be asked for by its name
        return f"{time.bound or 'at'} {written(without(time.said, KIND.prepositions))}, {in_full(time.when, now)}"
    if time.is_relative or not (is_habit or has_any(subject, KIND.annual)):
        return in_full(time.when, now, time.bound)
    return f"{time.bound} {written(time.said)}".strip()
