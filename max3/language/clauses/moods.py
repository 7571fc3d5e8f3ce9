"""A second opinion on what an utterance is for, from its clauses. `acts` goes by its opening and its phrases."""

from max3.language.acts import QUESTION_MARKS, Act, act_of
from max3.language.clauses import AUXILIARIES, CLOSED, KIND, WH
from max3.language.clauses.nouns import is_being, is_name
from max3.language.clauses.rewriting import with_speaker
from max3.language.clauses.tokens import COMMA, STOP, Phrase, bare, keys, tokens, trimmed, written
from max3.language.clauses.verbs import find_verb, is_past

SURE_VERB, LONGEST_SUBJECT, LONGEST_CLAUSE = 2.5, 5, 14
ASKING = (("is", "he", "right"), ("is", "she", "right"), ("is", "that", "right"), ("is", "that", "true"))


def mood(text: str) -> Act:
    act, words = act_of(text), tokens(text)
    if act.name == "statement":
        is_asking = question_start(words) or keys(words[-3:]) in ASKING
        return Act("question") if is_asking else act
    if act.name in ("unclear", "question", "order") and not QUESTION_MARKS.search(text) and (plain := trimmed(words)):
        told = with_speaker(plain)
        has_lost_its_speaker = told != plain and act.name == "unclear" and len(plain) > 2
        had_an_opening = len(plain) < len(bare(words)) and act_of(written(plain)).name == "statement"
        is_told = has_lost_its_speaker or had_an_opening or (act.name == "unclear" and _is_plain_clause(plain))
        if is_told and not question_start(words):
            return Act("statement", text.strip())
    return act


def _is_plain_clause(words: Phrase) -> bool:
    """A short subject, a sure verb and something after it. What people search for is longer, or stops short."""
    found, said = find_verb(words), keys(words)
    if not found or found[1] < SURE_VERB or found[0] > LONGEST_SUBJECT or len(words) > LONGEST_CLAUSE:
        return False
    is_general = said[0] in ("a", "an") or "of" in said[: found[0]] or not {"that", "which", "who"}.isdisjoint(said)
    return not is_general and len(words) > found[0] + 1 and said[-1] not in CLOSED | {"called", "known"}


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
