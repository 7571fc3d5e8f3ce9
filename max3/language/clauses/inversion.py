"""Find the subject and the verb of a question, where the helping verb comes first: "does | Jo | play | chess"."""

from typing import NamedTuple

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, DETERMINERS, ENDS_A_NOUN, KIND
from max3.language.clauses.interrogatives import Wants
from max3.language.clauses.nouns import is_being, is_name
from max3.language.clauses.predicates import TAKES_A_BASE
from max3.language.clauses.tokens import Phrase, is_content, key_at, keys, opens, without
from max3.language.clauses.verbs import CLEAR, find_verb, is_base, is_past

HELPERS = AUXILIARIES | {"'s"}
COPULAS = KIND.be | {"'s"}
OPENS_A_SUBJECT = DETERMINERS | KIND.subjects
ENDS_A_SUBJECT = ENDS_A_NOUN - {"of"}
NEVER_IN_A_SUBJECT = KIND.adverbs | {"again", "due", "today"}
BEFORE_A_NOUN = KIND.idle | {"favourite", "favorite"}
TRAILING = KIND.adverbs | KIND.fillers
AROUND_A_VERB = KIND.adverbs | {"been", "be", "last", "first"}
MAIN_HELPERS = KIND.do | KIND.have


class Clause(NamedTuple):
    subject: Phrase = ()  # empty if that is what is asked for
    verb: str = ""
    rest: Phrase = ()


def uninverted(words: Phrase, wants: Wants) -> Clause:
    """`words` follow the interrogative."""
    if not words:
        return Clause()
    first = words[0].key
    if first in HELPERS:
        return _after_helper(first, words[2:] if key_at(words, 1) == "not" else words[1:], wants)
    is_verb = lexicon.is_often(first, "verb") and (is_past(first) or first.endswith("s"))
    if wants in ("who", "what") and is_verb and first not in OPENS_A_SUBJECT and not is_name(words[0]):
        return Clause((), first, words[1:])  # "who fixed the boiler"
    if (found := find_verb(words)) and found.score > CLEAR:  # in the order of a statement: "where my keys are"
        rest = without(without(words[found.at :], HELPERS), KIND.adverbs)
        verb = key_at(rest, 0)
        return _clause(words[: found.at], rest, is_content(verb) and lexicon.is_at_times(verb, "verb"))
    return _after_helper("is", words, wants)


def _clause(subject: Phrase, rest: Phrase, has_verb: bool) -> Clause:
    return Clause(subject, rest[0].key, rest[1:]) if has_verb else Clause(subject, "", rest)


def _after_helper(helper: str, words: Phrase, wants: Wants) -> Clause:
    if not words:
        return Clause()
    end = _end_of_subject(helper, words, wants)
    rest = without(words[end:], AROUND_A_VERB)
    if words[end:] and words[-1].key == "last":  # "how long does it last"
        rest += words[-1:]
    has_verb = _follows(helper, key_at(rest, 0))
    asks_for_subject = wants in ("who", "what") and not has_verb and helper not in COPULAS  # "who has my drill"
    if _opens_a_subject(helper, words, wants) and not asks_for_subject:
        return _clause(words[:end], rest, has_verb)
    first = words[0].key
    if first == "have" or (is_content(first) and _reads_as_a_verb(first)):  # "who is coming"
        return Clause((), first, words[1:])
    return Clause((), "have" if helper in KIND.have else "", words)


def _reads_as_a_verb(key: str) -> bool:
    """A past form needs less to go on: "scared" is a verb here, and "rating" is not."""
    return lexicon.is_often(key, "verb") if is_past(key) else lexicon.is_mostly(key, "verb")


def _follows(helper: str, key: str) -> bool:
    """Whether it is the verb that the helper leads to."""
    is_verb = (is_content(key) or key in MAIN_HELPERS) and bool(lexicon.lemma(key, "verb"))
    return is_verb and (helper in TAKES_A_BASE or key.endswith("ing") or is_past(key))


def _opens_a_subject(helper: str, words: Phrase, wants: Wants) -> bool:
    first = words[0].key
    if first in OPENS_A_SUBJECT or is_name(words[0]) or is_being(first):
        return True
    is_modifier = wants != "who" and is_content(key_at(words, 1))
    return is_content(first) and (lexicon.is_often(first, "noun") or helper in TAKES_A_BASE or is_modifier)


def _end_of_subject(helper: str, words: Phrase, wants: Wants) -> int:
    if words[0].key in KIND.subjects:
        return 1
    end = next((n for n in range(1, len(words)) if _is_boundary(words, n)), len(words))
    places = [n for n in range(2 if words[0].key in DETERMINERS else 1, end) if _can_part(words, n)]
    if helper not in TAKES_A_BASE:
        return next((n for n in places if _opens_a_predicate(words[:end], n, wants)), end)
    bases = [n for n in places if is_base(words[n].key)]
    if not bases or key_at(words, end) in ("do", "have"):
        return end
    likely = [n for n in bases if lexicon.is_mostly(words[n].key, "verb")] or bases[-1:]
    # "When does my parking permit expire" ends with its verb, and "who does Jo teach piano" needn't.
    return likely[-1] if wants == "when" else likely[0]


def _is_boundary(words: Phrase, n: int) -> bool:
    """A function word, outside "the name of my dog" and "Jo and I"."""
    is_pair = opens(words[n : n + 2], "and i") or opens(words[n - 1 : n + 1], "and i")
    return words[n].key in ENDS_A_SUBJECT and words[n - 1].key != "of" and not is_pair


def _can_part(words: Phrase, n: int) -> bool:
    """Whether the words on either side of here could be in different phrases."""
    is_led = words[n - 1].key in ("'s", "of", "and", "the", "my")
    return not is_led and words[n].key != "of" and "'s" not in keys(words[n : n + 2])


def _opens_a_predicate(words: Phrase, n: int, wants: Wants) -> bool:
    """As the last word does in "is Jo working", "is the shop open" and "is Jo vegan"."""
    key, previous = words[n].key, words[n - 1]
    if key in NEVER_IN_A_SUBJECT:
        return True
    if key in KIND.attributes or previous.key in BEFORE_A_NOUN:
        return False
    is_last = n == len(words) - 1 or words[n + 1].key in TRAILING
    follows_someone = is_being(previous.key) or (n == 1 and is_name(previous))
    if key.endswith("ing") or is_past(key):
        return (is_last or follows_someone) if _reads_as_a_verb(key) else (is_last and follows_someone)
    is_adjective = lexicon.is_mostly(key, "adj") and key != "present"
    is_trait = wants == "whether" and follows_someone and not is_name(words[n])
    return key == "like" or (is_last and (is_adjective or is_trait))
