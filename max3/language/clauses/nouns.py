"""Noun phrases: who or what a clause is about."""

from functools import lru_cache

from max3.language import lexicon
from max3.language.clauses import CLOSED, DEFINITE, ENDS_A_NOUN, KIND
from max3.language.clauses.namesakes import NAMES, use_at
from max3.language.clauses.tokens import OWNS, Phrase, Word, content, has_any, key_at, keys, phrase, split, without
from max3.language.words import stem

Link = tuple[str, ...]  # the keys of one noun and its modifiers, the noun last
Chain = tuple[Link, ...]  # owners first: "my mum's best friend" is (ME, ("mum",), ("best", "friend"))
ME: Link = ("",)
GENDERED: frozenset[str] = KIND.female | KIND.male
KIN: frozenset[str] = GENDERED | KIND.people
EMPTY = CLOSED | KIND.idle
ENDS_A_CHAIN = ENDS_A_NOUN - {"and", "of"}
BEFORE_A_ROLE = DEFINITE | {"'s", "best"}
NEVER_BEFORE_A_NAME = ENDS_A_NOUN - KIND.be - KIND.do - KIND.prepositions - {"and"}
LONGEST_NAME, MOST_OFS = 3, 12  # more than that many "of" are not followed, which bounds the recursion
NOMINAL, VERBAL = 0.5, 0.45  # shares of use: what is owned is more than the first and less than the second


@lru_cache(lexicon.WORDS_CACHED)
def is_pet(key: str) -> bool:
    return (lexicon.lemma(key, "noun") or key) in KIND.pets or (key not in KIN and lexicon.is_a(key, "animal"))


@lru_cache(lexicon.WORDS_CACHED)
def is_person(key: str) -> bool:
    """Whether it is a common noun for someone: "sister", "plumber"."""
    key = key.rpartition(" ")[2]
    if KIN & {key, lexicon.lemma(key, "noun"), key.removesuffix("s")}:
        return True
    if key in KIND.attributes or key in KIND.gadgets or not lexicon.is_at_times(key, "noun"):
        return False
    is_human = lexicon.is_a(key, "person") or lexicon.is_a(key, "operator", depth=2)
    return is_human and not lexicon.synset(lexicon.senses(key, "noun")[0]).is_name


def is_being(key: str) -> bool:
    return is_person(key) or is_pet(key)


def is_plain(key: str) -> bool:
    """Whether it is a noun, verb or adjective, and no function word, adverb or number."""
    return key[:1].isalpha() and key not in CLOSED and key not in KIND.adverbs


def is_name(word: Word) -> bool:
    """By its capital, or because it is no ordinary word."""
    return is_plain(word.key) and (word.text[:1].isupper() or not all(map(lexicon.is_common, word.key.split())))


def are_namesakes(asked: Phrase, *told: Phrase) -> bool:
    """Whether one speaks of Bill and the other only of the gas bill."""
    for key in NAMES.noun_names.intersection(keys(asked)):
        wanted, held = _uses(key, asked), _uses(key, *told)
        if held and None not in wanted | held and wanted.isdisjoint(held):
            return True
    return False


def _uses(key: str, *phrases: Phrase) -> set[str | None]:
    places = ((words, n) for words in phrases for n, word in enumerate(words) if word.key == key)
    return {use_at([word.text for word in words], n) for words, n in places}


def is_a_trait(word: Word) -> bool:
    """As "vegan" and "diabetic" are, though the dictionary has them as nouns. "Jack" and "Dylan" aren't."""
    is_a_sort = word.key.endswith(("an", "ic", "ist")) and is_being(word.key) and lexicon.is_common(word.key)
    return word.text.islower() and (is_a_sort or word.key.endswith("tarian"))


def is_me(words: Phrase) -> bool:
    return chain(words) == (ME,)


def is_someone(words: Phrase) -> bool:
    """Whether a subject is a person or a pet. A lone word with no article is taken for a name: "mark", "dad"."""
    links = chain(words)
    if not links or links[-1] == ME or is_being(links[-1][-1]):
        return bool(links)
    first = words[0].key
    if len(links) > 1 or first in KIND.determiners or links[0][-1] in KIND.attributes or not first[:1].isalpha():
        return False
    is_everyday_noun = lexicon.is_mostly(first, "noun") and lexicon.is_familiar(first)
    return (len(words) == 1 and not is_everyday_noun) or first in KIND.titles or all(map(is_name, words))


def chain(words: Phrase) -> Chain:
    said = keys(words)
    if "of" in said[1:-1] and said[(at := said.index("of", 1)) + 1] in DEFINITE and said.count("of") < MOST_OFS:
        return chain(words[at + 1 :]) + chain(words[:at])[-1:]  # "the name of my dog"
    words = _head(words)
    runs = (content(without(run, EMPTY)) for run in split(words, {"'s"}))
    links = tuple(tuple(run) for run in runs if run)
    return (ME, *links) if has_any(words, KIND.speaker) or _is_own_kin(said, links) else links


def _head(words: Phrase) -> Phrase:
    """Without what is added after the noun, as in "the key to the shed". "My sister in law" is all noun."""
    end = next((n for n in range(1, len(words)) if words[n].key in ENDS_A_CHAIN and words[n - 1].key != "and"), None)
    return words if end is None or keys(words[end : end + 2]) == ("in", "law") else words[:end]


def _is_own_kin(said: tuple[str, ...], links: Chain) -> bool:
    """A bare "mum" is my mum, and so is the one in "mum's car"."""
    if not links or said[0] in KIND.determiners:
        return False
    return links[0][-1] in KIN and (len(links) > 1 or len(links[0]) == 1)


def identity(words: Phrase) -> frozenset[str]:
    """Equal for two phrases that name one thing: "my gym locker" and "the locker at the gym"."""
    named = frozenset(stem(part) for key in keys(words) if key not in EMPTY for part in key.split())
    return named or frozenset(ME if has_any(words, KIND.speaker) else ())


def owner_of(words: Phrase) -> Phrase:
    """What stands before the last "'s", or else the first word, such as "my"."""
    return words[: max((n for n, word in enumerate(words) if word.key == "'s"), default=1)]


def possessive(owner: Phrase) -> Phrase:
    return phrase("my") if is_me(owner) else (*owner, OWNS)


def with_possessives(words: Phrase) -> Phrase:
    """Put back the apostrophe in "my mums birthday" and "zoes school"."""
    found: list[Word] = []
    for n, word in enumerate(words):
        found += [Word(word.text[:-1], word.key[:-1]), OWNS] if _lacks_apostrophe(words, n) else [word]
    return tuple(found)


def _lacks_apostrophe(words: Phrase, n: int) -> bool:
    key, following = words[n].key, key_at(words, n + 1)
    if not key.endswith("s") or key in CLOSED or len(key) <= 3 or not (following and words[n + 1].text.islower()):
        return False
    is_named = following in KIND.naming and "and" not in keys(words[n + 2 : n + 4])  # "my dogs called Bo"
    return _can_own(key, key_at(words, n - 1)) and (is_named or _can_be_owned(following))


def _can_own(key: str, previous: str) -> bool:
    if key.endswith("ss"):
        return False
    if is_being(key[:-1]):
        return previous in BEFORE_A_ROLE or key[:-1] in KIN
    return not (lexicon.is_word(key) or key.endswith(("us", "is")) or previous in NEVER_BEFORE_A_NAME)


def _can_be_owned(key: str) -> bool:
    if not is_plain(key):
        return False
    is_nominal = (
        lexicon.share(key, "noun") + lexicon.share(key, "adj") > NOMINAL and lexicon.share(key, "verb") < VERBAL
    )
    return key in KIND.attributes or is_person(key) or (is_nominal and lexicon.is_common(key))


def in_apposition(words: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two halves of "my brother Tomás"."""
    words = without(words, {","})
    if key_at(words, 0) not in DEFINITE and OWNS not in words:
        return None
    for n in range(max(1, len(words) - 1 - LONGEST_NAME), len(words) - 1):
        role, name = words[n], words[n + 1 :]
        if (
            is_being(role.key)
            and not is_name(role)
            and not has_any(name, CLOSED | KIND.credentials | {"login", "username"})
            and _names(role.key, name)
        ):
            return words[: n + 1], name
    return None


def _names(role: str, name: Phrase) -> bool:
    """After a relative or a friend, even an ordinary word is a name: "my brother mark"."""
    first = name[0]
    is_evident = is_name(first) or first.key in KIND.titles
    if len(name) > 1:
        return is_evident and is_name(name[-1])
    return is_evident or ((role in GENDERED or role in KIND.peers) and not is_being(first.key))
