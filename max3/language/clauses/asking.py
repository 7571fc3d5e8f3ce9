"""Find the question in an utterance."""

from max3.language.clauses import AUXILIARIES, DEFINITE, KIND, PHRASES, WH
from max3.language.clauses.moods import question_start
from max3.language.clauses.nouns import is_being, is_name, with_possessives
from max3.language.clauses.referents import Referents
from max3.language.clauses.tokens import (
    Phrase,
    after,
    before,
    find,
    first_of,
    has_any,
    key_at,
    keys,
    opens,
    phrase,
    split,
    tokens,
    trimmed,
)
from max3.language.clauses.verbs import has_verb
from max3.language.numbers import in_digits

FRAMES = PHRASES.frames + PHRASES.openers
OPENS_A_QUESTION = WH | AUXILIARIES


def core(text: str, referents: Referents) -> Phrase:
    """The question itself, without politeness or scene-setting, and with its pronoun resolved."""
    words = _without_asides(_question_in(with_possessives(tokens(in_digits(text))), referents))
    plain = before(words, PHRASES.tags)
    if plain != words and words[0].key not in OPENS_A_QUESTION and has_verb(plain):
        words = phrase("whether") + plain  # "my car's red, isn't it?"
    needs_no_referent = _needs_no_referent(words)
    if opens(words[-1:], "that") or opens(words[-2:], "that one"):
        words = words[: first_of(words, {"that"})] + phrase("it")
    return words if needs_no_referent else referents.resolved(words)


def _unframed(words: Phrase) -> Phrase:
    return after(trimmed(words), FRAMES)


def _question_in(words: Phrase, referents: Referents) -> Phrase:
    parts = [part for piece in split(_unframed(words), {",", "."}) if (part := _unframed(piece))]
    asking = next((n for n, part in enumerate(parts) if has_any(part[:2], WH) or part[0].key in AUXILIARIES), None)
    if asking and keys(parts[asking]) in PHRASES.tags:
        asking = None
    if asking:  # "my passport, where is it?"
        scene = parts[asking - 1]
        referents.mention(scene[max((n for n, word in enumerate(scene) if word.key in DEFINITE), default=0) :])
    words = tuple(word for part in parts for word in part) if asking is None else parts[asking]
    return words if key_at(words, 0) in OPENS_A_QUESTION else words[question_start(words) :]


def _without_asides(words: Phrase) -> Phrase:
    """As in "where did I say the key is". "Was it" is an aside only if a clause follows: "who was it I lent it to"."""
    for aside in PHRASES.question_asides:
        if (at := find(words, aside, 1)) and (aside != ("was", "it") or words[at + 3 :]):
            words = words[:at] + words[at + len(aside) :]
    return words


def _needs_no_referent(words: Phrase) -> bool:
    """As in "where did Jo put her keys", "what do they speak where Jo lives" and "how long is it until May"."""
    said, pronoun = keys(words), first_of(words, KIND.anaphors)
    is_named = pronoun < len(words) and any(is_name(word) or is_being(word.key) for word in words[:pronoun])
    return is_named or ("they" in said and "where" in said[1:]) or any(find(words, it) for it in PHRASES.empty_its)
