"""Whether a turn asks about MAX's gaps, or answers the question that MAX has just put. It runs in the orchestrator."""

from functools import cache
from typing import NamedTuple

from max3.actors.curiosity.wording import DATA
from max3.language import lexicon
from max3.language.acts import QUESTION_MARKS
from max3.language.clauses import AUXILIARIES, KIND, WH
from max3.language.clauses.filling import PLACING, affirmed, filled, subject_of, wanted_by
from max3.language.clauses.interrogatives import Wants
from max3.language.clauses.inversion import COPULAS
from max3.language.clauses.nouns import is_name
from max3.language.clauses.requests import consent
from max3.language.clauses.tokens import (
    Phrase,
    after,
    bare,
    before,
    content,
    find,
    key_at,
    keys,
    split,
    tokens,
    trimmed,
    written,
)
from max3.language.clauses.verbs import has_verb
from max3.language.templates import Grammar, Said, phrases
from max3.language.times.mentions import mentions_in
from max3.language.times.tokens import tokens_of
from max3.language.topics import topic_of
from max3.language.words import covers, is_number

NOTHING = frozenset(DATA["words"]["nothing"].split())
VERDICTS = frozenset(DATA["words"]["verdicts"].split())
LEADS, HEDGES, TAILS = (
    sorted(phrases(DATA["words"][name]), key=len, reverse=True) for name in ("leads", "hedges", "tails")
)
PRONOUNS = ("it", "he", "she", "they", "that")
LONGEST_VALUE = 16  # words
LEANINGS = {"likely": True, "unlikely": False}


class Told(NamedTuple):
    statement: str
    is_so: bool = True  # if not, it denies what was asked
    is_sure: bool = True


@cache
def _grammar() -> Grammar:
    return Grammar("curiosity")


def intent_of(text: str) -> str | None:
    return next((reading.intent for reading in _grammar().readings(Said.of(text))), None)


def waves_off(text: str) -> bool:
    """Whether it rejects the question, as "silly question, it's a city" and "nothing, it's a city" do."""
    clauses = [written(clause) for clause in split(tokens(text), (",", "."))]
    is_nothing = bool(clauses) and clauses[0].lower() in NOTHING
    return is_nothing or any(intent_of(clause) == "dismiss" for clause in clauses)


def told(asked: str, text: str, is_sentence: bool, may_lack: bool) -> Told | None:
    """What the words say in answer to the question, if they are an answer. `may_lack`: there may be no such thing."""
    said = trimmed(tokens(text)) or bare(tokens(text))
    wants, verdict, intent = "what" if topic_of(asked) else wanted_by(asked), _verdict(text), intent_of(text)
    if intent in LEANINGS and wants == "whether":
        return Told(DATA["questions"]["hedged"].format(affirmed(asked, LEANINGS[intent])), LEANINGS[intent], False)
    if not said or QUESTION_MARKS.search(text) or said[0].key in WH | AUXILIARIES - {"may", "will"}:
        return None
    if may_lack and len(said) == 1 and said[0].key in NOTHING:
        return Told(filled(asked, "none"), False)
    if intent in (*LEANINGS, "unsure") or waves_off(text):
        return None
    if wants == "whether":
        return _whether(asked, bare(tokens(text)), said, verdict, is_sentence)
    if may_lack and verdict is False:
        return Told(filled(asked, "none"), False)
    words = before(after(said, LEADS + HEDGES), TAILS)
    if not words or (verdict is not None and (len(words) < 2 or intent or not content(words))):
        return None
    is_hedged = after(after(said, LEADS), HEDGES) != after(said, LEADS) or before(said, TAILS) != said
    statement = _statement(asked, wants, words, is_sentence)
    return Told(DATA["questions"]["hedged"].format(statement) if is_hedged else statement) if statement else None


def _verdict(text: str) -> bool | None:
    intent = intent_of(text)
    return intent == "yes" if intent in ("yes", "no") else consent(text)


def _whether(asked: str, typed: Phrase, said: Phrase, verdict: bool | None, is_sentence: bool) -> Told | None:
    """A yes or a no, which may go on: "no, it's in Kyoto"."""
    opening = consent(typed[0].text)
    words = after(said, LEADS + HEDGES)
    is_sure, rest = words == after(said, LEADS), _resolved(asked, words)
    sentence = written(rest) if is_sure else DATA["questions"]["hedged"].format(written(rest))
    if is_sentence and rest and covers(written(rest), affirmed(asked, True)):
        return Told(sentence, "not" not in keys(rest), is_sure)
    if verdict is None and (opening is None or key_at(typed, 1) != ","):
        return None
    is_so = bool(opening if verdict is None else verdict)
    subject, statement = tokens(subject_of(asked)), affirmed(asked, is_so)
    more = rest[len(subject) :] if subject and keys(rest[: len(subject)]) == keys(subject) else ()
    is_a_verdict = key_at(words, 0) == "that" or VERDICTS.issuperset(content(more[1:]))
    if not is_a_verdict and not intent_of(written(said)):  # more news of the same thing, and not just "he does"
        statement += f". {sentence}"
    return Told(statement, is_so)


def _statement(asked: str, wants: Wants, words: Phrase, is_sentence: bool) -> str | None:
    topic = topic_of(asked)
    if wants == "who" and not subject_of(asked):
        words = _doer(words, asked)
    if words[0].key in PRONOUNS and words[2:]:
        is_copular, sentence = words[1].key in COPULAS, written(_resolved(asked, words))
        if not (is_copular and topic) and covers(sentence, asked):
            return sentence
        if not is_copular:
            return sentence if topic else None
        is_named = key_at(words, 2) in ("called", "named") and not topic
        value = words[2 + is_named :]
        if topic and topic.kind == "word":  # "it's a cake" says what one is, and not what the word means
            asked = DATA["questions"]["thing"].format(name=topic.name)
        return filled(asked, written(value)) if _fits(wants, value) and not _is_a_remark(value) else None
    if covers(written(words), topic.name if topic else asked) and (is_sentence or has_verb(words)):
        return written(words)
    is_a_phrase = words[0].key in PLACING | {"a", "an", "because", "someone", "something"} or all(map(is_name, words))
    is_an_account = wants in ("why", "how") and KIND.speaker.isdisjoint(keys(words))
    is_value = is_a_phrase or is_an_account or not ((is_sentence and _has_a_subject(words)) or has_verb(words))
    return filled(asked, written(words)) if is_value and _fits(wants, words) else None


def _doer(words: Phrase, asked: str) -> Phrase:
    """Jo, in "Jo did", "Jo wrote it" and "it was written by Jo"."""
    if words[0].key in PRONOUNS and (by := find(words[:-1], ["by"])):
        return words[by + 1 :]
    if words[2:] and words[-1].key in KIND.anaphors and covers(asked, words[-2].text):
        return words[:-2]
    return words[:-1] if words[1:] and words[-1].key in KIND.do | KIND.have else words


def _has_a_subject(words: Phrase) -> bool:
    return len(words) > 2 and not is_number(words[0].key)


def _resolved(asked: str, words: Phrase) -> Phrase:
    if key_at(words, 0) not in PRONOUNS:
        return words
    topic = topic_of(asked)
    subject = tokens(topic.name if topic else subject_of(asked))
    verb = tokens("is") if key_at(words, 1) == "'s" else words[1:2]
    return subject + verb + words[2:] if subject else words


def _is_a_remark(value: Phrase) -> bool:
    """As in "it's raining" and "it's late"."""
    return len(value) <= 3 and not set(DATA["words"]["remarks"].split()).isdisjoint(keys(value))


def _fits(wants: Wants, value: Phrase) -> bool:
    if not content(value) or len(value) > LONGEST_VALUE or not KIND.subjects.isdisjoint(keys(value[:1])):
        return False
    has_number = any(is_number(part.lstrip("£€¥") or part) for word in value for part in word.key.split())
    if wants in ("amount", "age", "interval"):
        return has_number or (value[0].key in ("a", "an", "about") and wants != "age")
    if wants == "when":
        return has_number or bool(mentions_in(tokens_of(written(value)))) or lexicon.is_a(value[-1].key, "period", 3)
    if wants in ("where", "who"):
        return value[0].key in PLACING | KIND.possessives | {"the"} or is_name(value[-1]) or len(value) == 1
    return True
