"""What an utterance is for, as `acts` decides it once the clauses have said where they see a statement."""

import re
from itertools import pairwise

from max3.language import asks
from max3.language.acts import QUESTION_MARKS, Act, act_of
from max3.language.clauses import AUXILIARIES, CLOSED, KIND, PHRASES, WH
from max3.language.clauses.nouns import is_being, is_name
from max3.language.clauses.rewriting import with_speaker
from max3.language.clauses.tokens import (
    COMMA,
    EXCLAMATIONS,
    STOP,
    Phrase,
    after,
    bare,
    key_at,
    keys,
    tokens,
    trimmed,
    written,
)
from max3.language.clauses.verbs import find_verb, has_verb, is_past
from max3.language.lexicon import lemma
from max3.language.requests import is_news
from max3.language.sentences import IS
from max3.language.templates import Said
from max3.language.times.mentions import mentions_in
from max3.language.times.tokens import tokens_of

SURE_VERB, LONGEST_SUBJECT, LONGEST_CLAUSE = 2.5, 5, 14
SHORTEST_HOMELY = 5  # words
EXCLAIMED = re.compile(r"([^,.!]{1,30})[,.!]+ +(\S.*)")  # a few words, a mark and the rest


def mood(text: str) -> Act:
    words = tokens(text)
    plain = trimmed(words)
    act = act_of(text, lambda: _tells(plain))
    has_an_opening = 0 < len(plain) < len(bare(words)) and not QUESTION_MARKS.search(text)
    if has_an_opening and words[0].key == "please" and lemma(plain[0].key, "verb") == plain[0].key:
        has_an_opening = False  # without its "please", "respond to me in Spanish" could pass for a clause
    if has_an_opening and act.name in ("unclear", "question", "order") and not act.is_need:
        is_told = act_of(written(plain), lambda: _tells(plain)).name == "statement"
        act = Act("statement", text.strip()) if is_told else act
    if act.name == "statement" and act.statement == text.strip() and _lacks_a_value(plain):
        return Act("unclear")
    return Act("question") if act.name == "statement" and question_start(words) else act


def _lacks_a_value(words: Phrase) -> bool:
    """It names a fact and doesn't give it, as in a search box: "Peru's population in 2011"."""
    said = keys(words)
    if len(said) < SHORTEST_HOMELY or "'s" not in said or has_verb(words):
        return False
    owner, asked = said[said[0] == "the" : said.index("'s")], said[said.index("'s") + 1 :]
    if not owner or not CLOSED.isdisjoint(owner) or is_past(owner[0]) or mentions_in(tokens_of(" ".join(owner))):
        return False  # "went to Sam's graduation in 2011", "3 May Aunt Jo's birthday"
    asked = asked[:-2] if said[-2] in ("in", "for") and said[-1].isdecimal() and len(said[-1]) == 4 else asked
    return any(not ask.is_weak for ask in asks.of_statements().of(asks.tokens((asks.SUBJECT, "s", *asked))))


def without_exclamation(text: str) -> str:
    """The request in "perfect, add milk to the list". A statement keeps its "perfect", which shows how it is meant."""
    if (
        not (parts := EXCLAIMED.fullmatch(text))
        or keys(after(tokens(parts[1]), PHRASES.hesitations)) not in EXCLAMATIONS
    ):
        return text
    return parts[2] if mood(parts[2]).name in ("question", "order") else text


def subject_if_own(text: str) -> str | None:
    """The subject of "the goldfish died", which is too short to be sure of unless the speaker has a goldfish."""
    words = trimmed(tokens(text))
    if key_at(words, 0) not in ("the", "my", "our") or not has_verb(words) or not (found := find_verb(words)):
        return None
    has_happened = found.at == len(words) - 1 and is_past(words[-1].key) and words[-1].key not in CLOSED | KIND.naming
    is_told = has_happened or mood(f"my {written(words[1:])}").name == "statement"
    return written(words[: found.at]) if is_told else None


def is_a_topic(text: str) -> bool:
    """It names something in the world and says nothing of it: "the currency of Spain before the euro"."""
    words = trimmed(tokens(text))
    said = keys(words)
    is_general = "of" in said[1:4] or any(key == "most" or _is_superlative(key) for key in said[:2])
    has_a_value = any(key[0].isdigit() and before not in KIND.prepositions for before, key in pairwise(said))
    return is_general and not has_a_value and KIND.speaker.isdisjoint(said) and not has_verb(words)


def _is_superlative(key: str) -> bool:
    return key.endswith("est") and lemma(key, "adj") not in (None, key)


def _tells(words: Phrase) -> bool:
    has_lost_its_speaker = len(words) > 2 and with_speaker(words) != words
    is_search = not words or not IS.searching.isdisjoint(keys(words))
    return has_lost_its_speaker or (not is_search and (_is_plain_clause(words) or _is_homely(words)))


def _is_homely(words: Phrase) -> bool:
    """Its verb is in doubt, as in "the garden faces south", but it is complete and nothing like a request."""
    said, text = keys(words), written(words)
    is_complete = SHORTEST_HOMELY <= len(words) <= LONGEST_CLAUSE and said[-1] not in CLOSED | {"called", "known"}
    is_general = said[0] in ("a", "an") or not {"of", "that", "which", "who"}.isdisjoint(said)
    has_subject = said[0] == "the" or "'s" in said[1:3]
    return is_complete and has_subject and not is_general and bool(find_verb(words)) and is_news(Said.of(text))


def _is_plain_clause(words: Phrase) -> bool:
    """A short subject, a sure verb and something after it. What people search for is longer, or stops short."""
    found, said = find_verb(words), keys(words)
    if not found or found.score < SURE_VERB or found.at > LONGEST_SUBJECT or _untimed_length(words) > LONGEST_CLAUSE:
        return False
    is_general = said[0] in ("a", "an") or "of" in said[: found.at] or not {"that", "which", "who"}.isdisjoint(said)
    return not is_general and len(words) > found.at + 1 and said[-1] not in CLOSED | {"called", "known"}


def _untimed_length(words: Phrase) -> int:
    """A time can take ten words to say."""
    times = mentions_in(tokens_of(written(words))) if len(words) > LONGEST_CLAUSE else []
    return len(words) - sum(len(time.places) for time in times)


def is_statement(words: Phrase) -> bool:
    text = written(words)
    return bool(words) and mood(text).name == "statement" and bool(find_verb(trimmed(words)) or not text.isascii())


def question_start(words: Phrase) -> int:
    """Where a question begins that has a preamble and no mark: "I'm locked out who has the keys". 0 if none does."""
    said = keys(words)
    for n in range(2, len(said) - 2):
        if said[n] not in WH or said[n - 1] in CLOSED - {"out", "up", "in", "it", ",", "."} or not find_verb(words[:n]):
            continue
        helper = next((m for m in (n + 1, n + 2) if said[m] in AUXILIARIES | {"'s"}), None)
        if not helper or (helper == n + 2 and said[n + 1] in CLOSED):
            continue
        before = words[n - 1 - (words[n - 1] in (COMMA, STOP))]
        is_relative = said[n] == "which" and helper == n + 1
        is_relative |= said[n] == "who" and (
            is_being(before.key) or is_name(before) or before.key in ("one", "someone")
        )
        is_embedded = is_past(before.key) or before.key in KIND.intending | {"know", "knows", "says"}
        if not is_relative and not is_embedded:
            return n
    return 0
