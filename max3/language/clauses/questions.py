"""From a question about someone's life to what an answer must have."""

from datetime import datetime
from typing import NamedTuple

from max3.events.memory import Period
from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, KIND, PHRASES, WH
from max3.language.clauses.dating import dated
from max3.language.clauses.moods import question_start
from max3.language.clauses.nouns import IDLE, KIN, ME, Chain, chain, in_apposition, is_being, is_name, with_possessives
from max3.language.clauses.referents import Referents
from max3.language.clauses.tokens import COMMA, STOP, Phrase, Word, after, bare, find, keys, phrase, tokens, trimmed
from max3.language.clauses.verbs import find_verb, is_past
from max3.language.numbers import in_digits
from max3.language.words import terms

# What the opening words ask for. The first that fits wins.
WANTS = (
    ("how many days", "interval"), ("how many weeks", "interval"), ("how many months", "interval"),
    ("how many sleeps", "interval"), ("how many years", "interval"), ("how long", "interval"), ("how often", "often"), ("how old", "age"),
    ("what age", "age"), ("how many", "amount"), ("how much", "amount"), ("what day of the week", "when"),
    *((f"{wh} {unit}", "when") for wh in ("what", "which") for unit in ("time", "date", "day", "year", "month", "night")),
    *((f"how {measure}", "amount") for measure in ("far", "fast", "big", "wide", "deep", "high", "heavy")),
    ("when", "when"), ("where", "where"), ("who", "who"), ("whom", "who"), ("whose", "who"), ("why", "why"),
    ("how", "how"), ("what", "what"), ("which", "what"),
)  # fmt: skip
ASIDES = (
    "did i say", "did i tell you", "have i told you", "do you think", "i told you", "i said", "i mentioned", "was it that",
    "is it that", "was it", "the middle of", "the start of", "the end of", "the beginning of", "these days", "at the moment", "right now", "from now", "for me", "this year", "at all",
)  # fmt: skip
FORMER = frozenset({"previous", "previously", "formerly", "former", "before", "old", "used", "earlier", "originally"})


class Query(NamedTuple):
    wants: str  # one of those above, "name" or "whether"
    subject: Phrase  # empty if that is what it asks for
    verb: str
    category: tuple[str, ...]  # "instrument", in "which instrument"
    words: tuple[str, ...]  # the other content words
    said: Phrase
    negated: bool = False
    is_past: bool = False
    is_former: bool = False  # "my old address", "where did I use to live"
    before: tuple[str, ...] = ()  # "before Bristol"
    hints: tuple[str, ...] = ()  # words from around the question, which only decide between answers
    period: Period | None = None
    period_words: tuple[str, ...] = ()

    @property
    def chain(self) -> Chain:
        return chain(self.subject) if self.subject else ()


def content(words: Phrase) -> tuple[str, ...]:
    """Scripts without spaces count in pairs of characters, which `terms` makes."""
    parts = (part for key in keys(words) if key not in CLOSED for part in key.split())
    return tuple(
        piece for part in parts if part not in CLOSED for piece in ([part] if part.isascii() else terms((part,)))
    )


def core(text: str, referents: Referents) -> Phrase:
    """The question itself, without politeness or scene-setting, and with its pronoun resolved."""
    words = after(trimmed(with_possessives(tokens(in_digits(text)))), PHRASES.frames + PHRASES.openers)
    pieces: list[list[Word]] = [[]]
    for word in words:
        pieces.append([]) if word in (COMMA, STOP) else pieces[-1].append(word)
    parts = [part for piece in pieces if (part := after(trimmed(tuple(piece)), PHRASES.frames + PHRASES.openers))]
    asking = [part for part in parts if not WH.isdisjoint(keys(part[:2])) or part[0].key in AUXILIARIES]
    if asking and (at := parts.index(asking[0])):
        scene = parts[at - 1]
        start = max((n for n, key in enumerate(keys(scene)) if key in KIND.possessives | {"the"}), default=0)
        referents.mention(scene[start:])  # "my passport, where is it?"
    words = asking[0] if asking else tuple(word for part in parts for word in part)
    words = words if words and words[0].key in WH | AUXILIARIES else words[question_start(words) :]
    for aside in ASIDES:
        at = find(words, aside.split(), 1)
        if at and (aside != "was it" or len(words) > at + 3):
            words = words[:at] + words[at + len(aside.split()) :]
    said = keys(words)
    is_named = any(
        is_name(word) or is_being(word.key)
        for word in words[: next((n for n, key in enumerate(said) if key in KIND.anaphors), 0)]
    )
    is_named = is_named or (not {"they"}.isdisjoint(said) and "where" in said[1:])  # "what do they speak where…"
    if said[-1:] == ("that",) or said[-2:] == ("that", "one"):
        words = words[: said.index("that")] + phrase("it")
    is_dummy = (
        find(words, ("it", "until"))
        or find(words, ("it", "till"))
        or find(words, ("it", "since"))
        or find(words, ("it", "been"))
    )
    return words if is_named or is_dummy else referents.resolved(words)


def query(words: Phrase, now: datetime) -> Query:
    is_past_tense = not {"did", "was", "were", "had", "ago", "since"}.isdisjoint(keys(words)) or any(
        map(is_past, keys(words[1:2]))
    )
    time = dated(words, now, "past" if is_past_tense else "future")
    rest, former = time.rest, time.bound == "before"
    earlier: Phrase = ()
    if (at := find(rest, ["before"])) is not None and (is_past_tense or not at):
        rest, earlier = rest[:at], rest[at + 1 :]
        former = True
    wants, category, rest = _wh(rest)
    subject, verb, rest = _subject(rest, wants)
    if len(subject) == 2 and subject[0].key in KIN and subject[0].key not in ("mr", "mrs", "ms", "miss"):
        subject = subject[1:]  # "uncle Bob"
    if halves := in_apposition(subject):
        subject = halves[1] if is_name(halves[1][0]) else subject
    said = keys(rest)
    former = (
        former
        or not FORMER.isdisjoint(keys(subject + rest))
        or said[:2] == ("use", "to")
        or (verb == "use" and said[:1] == ("to",))
    )
    if verb in ("use", "used", "going", "meant", "supposed") and said[:1] == ("to",):
        verb, rest = (*said, "")[1], rest[2:]
    elif said[:1] == ("to",) and len(said) == 2 and not category:
        category, rest = said[1:], ()  # "what do I like to drink"
    elif said[:1] and lexicon.lemma(f"{lexicon.lemma(verb, 'verb')} {said[0]}", "verb") and said[0] in ("out", "up"):
        rest = rest[1:]
    elif said == ("into",):
        verb = "like"
    base = lexicon.lemma(verb, "verb") or verb
    found = [key for key in content(subject + rest) if key not in KIND.fillers | IDLE | FORMER | KIND.adverbs]
    if (base in ("call", "name") and wants in ("what", "how")) or (
        "name" in found[-1:] + found[:1] and len(found) > 1 and wants == "what" and _is_plain_name(subject)
    ):
        wants, verb, found = "name", "", [key for key in found if key not in ("name", "names")]
    elif "names" in found and len(found) > 1:
        wants, found = "name", [key for key in found if key != "names"]
    elif found[-1:] == ["age"] and len(found) + (ME in chain(subject)) > 1:
        wants, found = "age", found[:-1]
    if (
        base == "do"
        and wants == "what"
        and subject
        and not category
        and not time.when
        and {"living", "work", "job", *content(subject)}.issuperset(found)
        and verb != "doing"
    ):
        verb, found = "", [*content(subject), "job"]
    if not found and (wants == "age" or (former and not verb)):
        found = ["age" if wants == "age" else "job"]  # "what did I use to be"
    if (
        subject[-1:]
        and subject[-1].key in ("name", "names", "age")
        and wants in ("name", "age")
        and chain(subject)[:-1]
    ):
        subject = subject[:-2] if keys(subject[-2:-1]) == ("'s",) else subject[:-1]
    is_dislike = base in KIND.disliking or (base == "stand" and "not" in keys(words))
    return Query(
        wants=wants,
        subject=subject,
        verb="like" if is_dislike or base in KIND.liking else verb,
        category=tuple(key for key in category if key not in KIND.vague),
        words=tuple(found),
        said=words,
        negated=("not" in keys(words) or "never" in keys(words)) != (base in KIND.disliking),
        is_past=is_past_tense,
        is_former=former,
        before=tuple(key for key in content(earlier) if key not in KIND.fillers),
        period=time.when,
        period_words=content(time.said),
    )


def _is_plain_name(subject: Phrase) -> bool:
    """As against a maiden name or a user name, which is a value like any other."""
    return any(link == ("name",) for link in chain(subject)) if subject else False


def _wh(words: Phrase) -> tuple[str, tuple[str, ...], Phrase]:
    said = keys(words)
    start = next((n for n, key in enumerate(said) if key in WH), None)
    if start is None or (start and said[0] in AUXILIARIES):
        return (
            "whether" if said and said[0] in AUXILIARIES | {"if", "whether"} else "what",
            (),
            after(words, [("if",), ("whether",)]),
        )
    opening, wants = next(pair for pair in WANTS if said[start:][: len(pair[0].split())] == tuple(pair[0].split()))
    first = end = start + len(opening.split())
    if opening in ("what", "which", "whose", "how many", "how much", "how"):
        while end < len(said) and (said[end] not in CLOSED or said[end] == "of" or said[end - 1] == "of"):
            if (
                end > first
                and lexicon.share(said[end], "verb") > 0.6
                and (is_past(said[end]) or said[end].endswith("s"))
                and said[end + 1 : end + 2]
                and said[end + 1] not in AUXILIARIES
            ):
                break
            end += 1
        if (
            end == first + 1
            and opening == "what"
            and lexicon.share(said[first], "verb") > 0.6
            and not set(said[end : end + 1]) & AUXILIARIES
        ):
            end = first  # "what happened"
    while (
        wants == "interval"
        and said[end : end + 1]
        and said[end]
        in ("ago", "is", "it", "until", "till", "since", "before", "to", "left", "has", "been", "'s", "are", "there")
    ):
        end += 1
    lead = () if all(key in KIND.prepositions for key in said[:start]) else words[:start]
    return wants, content(words[first:end]) if wants != "interval" else (), bare(lead + words[end:])


def _subject(words: Phrase, wants: str) -> tuple[Phrase, str, Phrase]:
    """The subject, the verb, and the rest."""
    said = keys(words)
    if not said:
        return (), "", ()
    if said[0] in AUXILIARIES | {"'s"}:
        start = 1 + (said[1:2] == ("not",))
        return _after_helper(said[0], words[start:], wants)
    opens_a_noun = said[0] in KIND.determiners | KIND.possessives | KIND.subjects or is_name(words[0])
    if (
        not opens_a_noun
        and wants in ("who", "what")
        and lexicon.share(said[0], "verb") > 0.4
        and (is_past(said[0]) or said[0].endswith("s"))
    ):
        return (), said[0], words[1:]
    found = find_verb(words)
    if found and found[1] > 2:  # in the order of a statement: "where my keys are"
        rest = tuple(word for word in words[found[0] :] if word.key not in AUXILIARIES | KIND.adverbs | {"'s", "not"})
        has_verb = rest and rest[0].key not in CLOSED and lexicon.share(rest[0].key, "verb") > 0.3
        return words[: found[0]], rest[0].key if has_verb else "", rest[1:] if has_verb else rest
    return _after_helper("is", words, wants)


def _after_helper(helper: str, words: Phrase, wants: str) -> tuple[Phrase, str, Phrase]:
    said = keys(words)
    if not said:
        return (), "", ()
    end = 1
    while (
        said[0] not in KIND.subjects
        and end < len(said)
        and (
            said[end] not in CLOSED - {"'s", "of"}
            or said[end - 1] == "of"
            or said[end : end + 2] == ("and", "i")
            or said[end - 1 : end + 1] == ("and", "i")
        )
    ):
        end += 1
    takes_base = helper in KIND.do | KIND.modals
    opens_a_noun = (
        said[0] in KIND.determiners | KIND.possessives | KIND.subjects
        or is_name(words[0])
        or is_being(said[0])
        or (
            said[0] not in CLOSED
            and (
                lexicon.share(said[0], "noun") > 0.4
                or takes_base
                or (wants != "who" and len(said) > 1 and said[1] not in CLOSED)
            )
        )
    )
    if said[0] not in KIND.subjects:
        first = 1 + (said[0] in KIND.determiners | KIND.possessives)
        places = [
            n
            for n in range(first, end)
            if said[n - 1] not in ("'s", "of", "and", "the", "my")
            and said[n] not in ("'s", "of")
            and said[n + 1 : n + 2] != ("'s",)
        ]
        if takes_base:
            bases = [n for n in places if lexicon.lemma(said[n], "verb") == said[n]]
            likely = [n for n in bases if lexicon.share(said[n], "verb") > 0.5]
            # "When does my parking permit expire" ends with its verb, and "who does Jo teach piano" needn't.
            choice = (likely[-1:] if wants == "when" else likely[:1]) or bases[-1:]
            end = choice[0] if choice and said[end : end + 1] not in (("do",), ("have",)) else end
        else:
            end = next((n for n in places if _ends_a_subject(words, n, end, wants)), end)
    rest = tuple(
        word
        for word in words[end:]
        if word.key not in KIND.adverbs | {"not", "been", "be", "last", "first"}
        or (word.key == "last" and word is words[-1])
    )
    has_verb = (
        bool(rest)
        and (rest[0].key not in CLOSED or rest[0].key in KIND.do | KIND.have | {"doing"})
        and _is_verb(rest[0].key, takes_base)
    )
    if not opens_a_noun or (wants in ("who", "what") and not has_verb and helper not in KIND.be | {"'s"}):
        is_verb = lexicon.share(said[0], "verb") > 0.5 and (said[0] not in CLOSED or said[0] == "have")
        return ((), said[0], words[1:]) if is_verb else ((), "have" * (helper in KIND.have), words)
    return words[:end], rest[0].key if has_verb else "", rest[1:] if has_verb else rest


def _is_verb(key: str, takes_base: bool) -> bool:
    return bool(lexicon.lemma(key, "verb")) and (takes_base or key.endswith("ing") or is_past(key))


def _ends_a_subject(words: Phrase, n: int, end: int, wants: str) -> bool:
    key, previous = words[n].key, words[n - 1]
    if key in KIND.adverbs | {"again", "due", "today"}:
        return True
    if key in KIND.attributes or (
        previous.key in KIND.attributes | IDLE and previous.key in ("favourite", "favorite", *IDLE)
    ):
        return False
    is_last = n == end - 1 or words[n + 1].key in KIND.adverbs | KIND.fillers
    follows_someone = is_being(previous.key) or (is_name(previous) and n == 1)
    if key.endswith("ing") or is_past(key):
        return bool(lexicon.share(key, "verb") > 0.5 and (is_last or follows_someone)) or (follows_someone and is_last)
    return (
        (is_last and lexicon.share(key, "adj") > 0.6 and key not in ("present",))
        or (wants == "whether" and is_last and not is_name(words[n]) and follows_someone)
        or key == "like"
    )
