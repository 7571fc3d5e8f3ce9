"""Claims about the asker's own life, judged by what memory says to the plain question."""

from collections.abc import Callable

from max3.actors.memory.facts.wording import REPLIES as MEMORYS
from max3.actors.skills.cognition.wording import WEIGHTY
from max3.events.cognition import Verdict
from max3.events.conversation import Answer
from max3.language import lexicon
from max3.language.claims import IDLE, OPPOSITE
from max3.language.clauses import AUXILIARIES
from max3.language.clauses.tokens import Phrase, Word, keys, tokens, trimmed, written
from max3.language.clauses.verbs import find_verb, is_past
from max3.language.numbers import in_digits
from max3.language.words import FUNCTION_WORDS, stem, words_of

InWorld = Callable[[str], Verdict | None]


def _words(claim: str) -> Phrase:
    """In "my car's red", the only verb there can be is the "'s"."""
    words = trimmed(tokens(in_digits(claim)))
    verb, last = find_verb(words), max((n for n, word in enumerate(words) if word.key == "'s"), default=0)
    is_verbless = AUXILIARIES.isdisjoint(keys(words)) and not (verb and lexicon.is_at_times(words[verb.at].key, "verb"))
    return (*words[:last], Word("is", "is"), *words[last + 1 :]) if last and is_verbless else words


def plain_question(claim: str) -> tuple[str, bool] | None:
    """ "I don't live in York" is "do I live in York?", denied."""
    words = _words(claim)
    if len(words) < 2 or keys(words).count("not") > 1:
        return None
    if words[0].key in AUXILIARIES:
        return None if "not" in keys(words) else (f"{written(words)}?", False)
    if not (verb := find_verb(words)):
        return None
    subject, (first, *rest) = words[: verb.at], words[verb.at :]
    is_denied = keys(tuple(rest))[:1] == ("not",)
    is_main = first.key in ("have", "has", "had") and not is_denied and not (rest and is_past(rest[0].key))
    if first.key in AUXILIARIES and not is_main:
        return f"{first.key} {written((*subject, *rest[is_denied:]))}?", is_denied
    helper = "did" if is_past(first.key) else "does" if first.key.endswith("s") else "do"
    return f"{helper} {written(subject)} {lexicon.base_form(first.key)} {written(rest)}?", False


def recalled(claim: str, is_denied: bool, answer: Answer, in_world: InWorld) -> tuple[Verdict, str]:
    """The verdict, and what memory said without its own opening."""
    opening = next((name for name in ("yes", "no", "nearest") if answer.text.startswith(MEMORYS[name])), "")
    said = answer.text.removeprefix(MEMORYS[opening]).strip() if opening else answer.text
    verdict: Verdict = "supports" if opening == "yes" else "refutes" if opening == "no" else "uncertain"
    if opening == "nearest" and answer.intent == "recall":  # something else fills a slot that holds only one
        verdict = _instead(_words(claim), tokens(said), in_world)
    elif ours := _new(_words(claim), tokens(said)):  # memory matches by meaning, and may take red for blue
        is_another = verdict == "supports" and _is_a_colour(ours) and _is_a_colour(_new(tokens(said), _words(claim)))
        verdict = "refutes" if is_another else "uncertain"
    if not WEIGHTY.intersection(words_of(claim)) <= set(words_of(said)):
        verdict = "uncertain"
    return OPPOSITE.get(verdict, verdict) if is_denied else verdict, said


def _instead(claimed: Phrase, told: Phrase, in_world: InWorld) -> Verdict:
    """Leeds rules out York, but neither England nor a flat."""
    ours, theirs = _new(claimed, told), _new(told, claimed)
    if not ours or not theirs:
        return "uncertain"
    if "in" in keys(told):
        inside = in_world(f"{theirs} is in {ours}") if "in" in keys(claimed) else None
        if inside in (None, "supports") or in_world(f"{ours} is in {theirs}") == "supports":
            return "supports" if inside == "supports" else "uncertain"
        are_cities = all(in_world(f"{place} is a city") == "supports" for place in (ours, theirs))
        return "refutes" if inside == "refutes" or are_cities else "uncertain"
    sorts: tuple[Callable[[str], bool], ...] = (
        str.istitle,
        lambda value: value[0].isdigit(),
        _is_a_colour,
    )
    return "refutes" if any(is_one(ours) and is_one(theirs) for is_one in sorts) else "uncertain"


def _is_a_colour(value: str) -> bool:
    return bool(value) and lexicon.is_a(value.lower(), "color", 2)


def _root(key: str) -> str:
    return stem(lexicon.base_form(key))


def _new(words: Phrase, others: Phrase) -> str:
    known = {_root(key) for key in keys(others)} | {*map(_root, IDLE)}
    return written(
        w for w in words if w.key[:1].isalnum() and w.key not in FUNCTION_WORDS and _root(w.key) not in known
    )
