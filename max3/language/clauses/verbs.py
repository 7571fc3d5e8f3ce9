"""Find a clause's verb, and read its tense and aspect."""

from typing import NamedTuple

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, KIND
from max3.language.clauses.nouns import is_being, is_name
from max3.language.clauses.tokens import Phrase, Word, keys

LONGEST_SUBJECT = 12  # words
CERTAIN, CLEAR, PLAUSIBLE = 3.0, 2.0, 1.0  # scores of a word as the verb
LEADS_A_NOUN = KIND.determiners | KIND.possessives | KIND.prepositions | {"'s", "and"}
PHRASAL = frozenset({"break up", "split up", "give up", "take up", "run out", "grow out"})
OPENS_AN_OBJECT = KIND.determiners | KIND.possessives | KIND.prepositions | KIND.anaphors | {"me", "us"}
PARTICLES = frozenset({"back", "up", "down", "out", "over", "off", "house"})


class Predicate(NamedTuple):
    relation: Phrase  # "doesn't work at", "is allergic to"
    object: Phrase
    verb: str  # the word that carries its meaning, in its dictionary form: "work", "allergic"
    link: str  # its preposition
    tense: str  # "past", "present" or "future"
    aspect: str  # "began", "ended", "former" (used to), "ongoing" or ""
    negated: bool


def is_past(key: str) -> bool:
    base = lexicon.lemma(key, "verb")
    if key in AUXILIARIES:
        return key in ("was", "were", "been", "had", "did")
    return key in ("put", "quit", "set", "hurt", "cut") or (base not in (None, key) and not key.endswith(("s", "ing")))


def _is_inflected(key: str) -> bool:
    return is_past(key) or (key.endswith("s") and lexicon.lemma(key, "verb") not in (None, key))


def _score(words: Phrase, n: int) -> float:
    said = keys(words)
    key, following = said[n], said[n + 1] if n + 1 < len(said) else ""
    previous = next((earlier for earlier in said[n - 1 :: -1] if earlier not in KIND.adverbs), "")
    if (previous in LEADS_A_NOUN - {"that", "this"} and (previous, key) != ("'s", "is")) or not previous:
        return 0
    if key in AUXILIARIES - {"be", "been", "being", "having"}:
        is_noun = key in ("will", "may", "can") and (following in CLOSED - AUXILIARIES - {"not"} or not following)
        return 0 if is_noun or (key == "am" and previous[0].isdigit()) else CERTAIN
    if key == "'s":
        if following in AUXILIARIES - {"been", "had", "being", "having"}:
            return 0  # "Dad's is in June"
        if previous == "name" or (n == len(said) - 2 and n > 1 and is_name(words[-1])):
            return CERTAIN
        is_predicate = following in CLOSED | KIND.adverbs | {"called", "named", "got"} or following[:1].isdigit()
        is_doing = following.endswith("ing") or is_past(following) or lexicon.share(following, "adj") > 0.6
        return CERTAIN if is_predicate or previous in CLOSED else 2.3 if is_doing else PLAUSIBLE + n / 100
    if key in CLOSED - {"like"} or key in KIND.adverbs or not key[:1].isalpha():
        return 0
    if previous in KIND.subjects or key in ("got", "gets", "get"):
        return CERTAIN
    is_plural = (
        any(word.endswith("s") or word in ("and", "children") for word in said[:n])
        and lexicon.lemma(key, "verb") == key
    )
    if not (_is_inflected(key) or is_plural):
        return 0
    takes_object = following in OPENS_AN_OBJECT or following[:1].isdigit() or (following and is_name(words[n + 1]))
    is_noun = (
        following in AUXILIARIES or following == "of" or (is_past(following) and lexicon.share(following, "verb") > 0.8)
    )
    after_name = is_name(words[n - 1]) and (n == 1 or is_being(said[n - 2]))
    return (
        1.1 + 1.6 * lexicon.share(key, "verb") + 0.9 * bool(takes_object or after_name) - 2 * is_noun - 0.3 * is_plural
    )


def find_verb(words: Phrase) -> tuple[int, float] | None:
    """Where the subject ends, and how sure that is."""
    said, best = keys(words), None
    for n in range(1, min(len(said), LONGEST_SUBJECT)):
        opens_relative = said[n] in KIND.subordinators or (said[n] in ("i", "we") and said[n - 1] != "and")
        if opens_relative:
            later = (
                m
                for m in range(n + 2, len(said))
                if said[m] in ("is", "was", "are", "were") and said[m - 1] not in ("i", "who", "that")
            )
            if (
                (not best or best[1] < 2)
                and said[0] in KIND.determiners | KIND.possessives
                and (m := next(later, None))
            ):
                return m, CERTAIN  # "the man who fixed it is Dave"
            break
        score = _score(words, n)
        if score >= PLAUSIBLE and (not best or score > best[1]):
            best = n, score
        if score >= CERTAIN - 0.2:
            break
    if best:
        n = best[0]
        while said[n - 1] in KIND.adverbs:
            n -= 1
        return n, best[1]
    return None


def has_verb(words: Phrase) -> bool:
    """Whether they are plainly a clause, and not a noun phrase with a word in it that could be a verb."""
    return (found := find_verb(words)) is not None and found[1] > CLEAR


def _opened(words: Phrase) -> Phrase:
    """With its "'s" as "is" or "has"."""
    said = keys(words)
    if "'s" not in said[:1]:
        return words
    following = next((key for key in said[1:] if key not in KIND.adverbs), "")
    rest = said[said.index(following) + 1 :] if following else ()
    is_active = following in ("got", "been", "had", "moved", "gone", "started", "stopped", "changed", "left", "quit")
    has_object = is_past(following) and rest[:1] and rest[0] in KIND.determiners | KIND.possessives
    verb = "has" if is_active or (has_object and following not in ("called", "named")) else "is"
    return (Word(verb, verb), *words[1:])


def _continues(helper: str, key: str, following: str) -> bool:
    """Whether `key` is a verb that `helper` leads to."""
    base = lexicon.lemma(key, "verb")
    if not base or (key in CLOSED and key not in AUXILIARIES):
        return False
    if helper in KIND.do | KIND.modals | {"to"}:
        return base == key
    if helper in KIND.have:
        return is_past(key) and (lexicon.share(key, "verb") > 0.6 or following in CLOSED)
    return (key.endswith("ing") and base != key) or (is_past(key) and helper in KIND.be) or key == "been"


def predicate(words: Phrase) -> Predicate:
    """`words` begin where the subject ends."""
    words = _opened(words)
    said, verbs, aspect, n = (*keys(words), "", ""), list[str](), "", 0
    while n < len(words):
        key, last = said[n], verbs[-1] if verbs else ""
        base = lexicon.lemma(last, "verb")
        if key in KIND.adverbs and (not last or last in AUXILIARIES) and (key != "no" or said[n + 1] == "longer"):
            pass
        elif (
            not last or (base == "get" and is_past(key)) or (last in AUXILIARIES and _continues(last, key, said[n + 1]))
        ):
            verbs.append(key)
        elif key == "to" and _continues("to", said[n + 1], "") and _leads_on(last, said[n + 1]):
            aspect = "former" if last == "used" else "began" if base in KIND.beginning else aspect
            verbs.append(said[n := n + 1])
        elif (base in KIND.beginning | KIND.ending or said[n - 1] == "up") and _continues("", key, ""):
            aspect = "began" if base in KIND.beginning else "ended"
            verbs.append(key)
        elif not (key == "up" and base == "give" and said[n + 1].endswith("ing")):
            break
        n += 1
    last = verbs[-1] if verbs else ""
    verb = lexicon.lemma(last, "verb") or last
    if verb == "get" and last == "got" and verbs[0] in KIND.have:
        verb = "have"
    is_adjective = said[n] not in CLOSED and lexicon.share(said[n], "adj") > 0.6
    if verb == "be" and is_adjective and said[n + 1] in KIND.prepositions - KIND.places | {"on", "in"} and said[n + 2]:
        verb, n = said[n], n + 1
    if said[n] in PARTICLES and (said[n + 1] in KIND.prepositions or f"{verb} {said[n]}" in PHRASAL) and verb != "be":
        verb, n = f"{verb} {said[n]}" if said[n] == "up" or f"{verb} {said[n]}" in PHRASAL else verb, n + 1
    link = said[n] if said[n] in KIND.prepositions and said[n + 1] else ""
    n += bool(link)
    is_future = "will" in verbs or (verbs[1:2] == ["going"] and len(verbs) > 2)
    is_done = bool(verbs) and (is_past(verbs[0]) or (verbs[0] in KIND.have and is_past(last) and verb != "have"))
    aspect = aspect or ("ongoing" if last.endswith("ing") else "")
    negated = not {"not", "never", "longer"}.isdisjoint(said[:n])
    return Predicate(
        words[:n], words[n:], verb, link, "future" if is_future else "past" if is_done else "present", aspect, negated
    )


def _leads_on(verb: str, following: str) -> bool:
    is_verb = lexicon.share(following, "verb") > 0.6
    return verb == "used" or ((verb == "going" or lexicon.lemma(verb, "verb") in KIND.beginning) and is_verb)
