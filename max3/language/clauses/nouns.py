"""Noun phrases: who or what a clause is about."""

from functools import lru_cache

from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.tokens import OWNS, Phrase, Word, keys
from max3.language.words import stem

Link = tuple[str, ...]  # the keys of one noun and its modifiers, the noun last
Chain = tuple[Link, ...]  # owners first: "my mum's best friend" is (ME, ("mum",), ("best", "friend"))
ME: Link = ("",)
IDLE = frozenset(
    {"new", "own", "other", "current", "both", "all", "actual", "little", "lovely"}
)  # they pick out nothing
KIN: frozenset[str] = KIND.female | KIND.male | KIND.people


@lru_cache(50_000)
def is_pet(key: str) -> bool:
    return (lexicon.lemma(key, "noun") or key) in KIND.pets or (key not in KIN and lexicon.is_a(key, "animal"))


@lru_cache(50_000)
def is_person(key: str) -> bool:
    """Whether it is a common noun for someone: "sister", "plumber"."""
    key = key.rpartition(" ")[2]
    if key in KIN or lexicon.lemma(key, "noun") in KIN or key.removesuffix("s") in KIN:
        return True
    first = lexicon.senses(key, "noun")[:1]
    is_noun = bool(first) and lexicon.share(key, "noun") > 0.3 and not lexicon.synset(first[0]).is_name
    return (
        is_noun
        and key not in KIND.attributes | {"printer", "planner"}
        and (lexicon.is_a(key, "person") or lexicon.is_a(key, "operator", 2))
    )


def is_being(key: str) -> bool:
    return is_person(key) or is_pet(key)


def is_name(word: Word) -> bool:
    """By its capital, or because it is no ordinary word."""
    if word.key in CLOSED or word.key in KIND.adverbs or not word.key[:1].isalpha():
        return False
    return word.text[:1].isupper() or not all(map(lexicon.is_common, word.key.split()))


def is_someone(words: Phrase) -> bool:
    """Whether a subject is a person or a pet. A lone word with no article is taken for a name: "mark", "dad"."""
    found = chain(words)
    if not found or found[-1] == ME or is_being(found[-1][-1]):
        return bool(found)
    if len(found) > 1 or words[0].key in KIND.determiners or found[0][-1] in KIND.attributes:
        return False
    if not words[0].key[:1].isalpha():
        return False
    is_plain_noun = lexicon.share(words[0].key, "noun") > 0.6 and lexicon.is_familiar(words[0].key)
    return (len(words) == 1 and not is_plain_noun) or words[0].key in KIND.titles or all(map(is_name, words))


def chain(words: Phrase) -> Chain:
    said = keys(words)
    if "of" in said[1:-1] and said[(at := said.index("of", 1)) + 1] in KIND.possessives | {"the"}:
        return chain(words[at + 1 :]) + chain(words[:at])[-1:]  # "the name of my dog"
    end = next(
        (n for n, key in enumerate(said) if n and key in CLOSED - {"'s", "and", "of"} and said[n - 1] != "and"), None
    )
    if said[end or 0 :][:2] == ("in", "law") or (end and said[end] == "i" and said[end - 1] == "and"):
        end = None
    links: list[list[str]] = [[]]
    for key in said[:end]:
        if key == "'s":
            links.append([])
        elif key not in CLOSED and key not in IDLE:
            links[-1] += key.split()
    is_mine = not KIND.speaker.isdisjoint(said[:end])
    found = tuple(tuple(link) for link in links if link)
    if len(found) > 1 or (
        found and not is_mine and said[0] not in KIND.determiners and found[0][0] in KIN and len(found[0]) == 1
    ):
        is_mine = is_mine or (said[0] not in KIND.determiners and found[0][-1] in KIN)  # "mum" is my mum
    return (ME, *found) if is_mine else found


def identity(words: Phrase) -> frozenset[str]:
    """Equal for two phrases that name one thing: "my gym locker" and "the locker at the gym"."""
    named = frozenset(stem(part) for key in keys(words) if key not in CLOSED | IDLE for part in key.split())
    return named or frozenset(ME if KIND.speaker.intersection(keys(words)) else ())


def with_possessives(words: Phrase) -> Phrase:
    """Put back the apostrophe in "my mums birthday" and "zoes school"."""
    found: list[Word] = []
    for n, word in enumerate(words):
        base, following = word.key.removesuffix("s"), keys(words[n + 1 : n + 2])
        is_owner = (
            base != word.key and word.key not in CLOSED and len(base) > 2 and following and words[n + 1].text.islower()
        )
        is_named = following in (("called",), ("named",)) and "and" not in keys(words[n + 2 : n + 4])
        if is_owner and (is_named or _is_owned(following[0])) and _can_own(word, base, words[n - 1].key if n else ""):
            found += [Word(word.text[:-1], base), OWNS]
        else:
            found.append(word)
    return tuple(found)


def _is_owned(key: str) -> bool:
    if key in CLOSED or key in KIND.adverbs or not key[:1].isalpha():
        return False
    is_noun = lexicon.share(key, "verb") < 0.45 and lexicon.share(key, "noun") + lexicon.share(key, "adj") > 0.5
    return key in KIND.attributes or is_person(key) or (is_noun and lexicon.is_common(key))


def _can_own(word: Word, base: str, previous: str) -> bool:
    if is_being(base) and not word.key.endswith("ss"):
        return previous in KIND.possessives | {"the", "'s", "best"} or base in KIN
    return (
        not lexicon.is_word(word.key)
        and not word.key.endswith(("us", "is", "ss"))
        and previous not in CLOSED - KIND.be - KIND.do - KIND.prepositions - {"'s", "and"}
    )


def in_apposition(words: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two halves of "my brother Tomás"."""
    words = tuple(word for word in words if word.key != ",")
    if not words or (words[0].key not in KIND.possessives | {"the"} and OWNS not in words):
        return None
    for n in range(1, len(words) - 1):
        noun, name = words[n].key, words[n + 1 :]
        if is_being(noun) and len(name) <= 3 and not is_name(words[n]) and CLOSED.isdisjoint(keys(name)):
            first = name[0]
            is_kin = noun in KIND.female | KIND.male | {"friend", "cousin", "mate"} and len(name) == 1
            if len(name) > 1 and not is_name(name[-1]):
                return None
            if is_name(first) or first.key in KIND.titles or (is_kin and not is_being(first.key)):
                return words[: n + 1], name
    return None
