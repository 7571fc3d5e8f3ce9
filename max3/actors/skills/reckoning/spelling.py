"""Spell a word and count its letters, but only a word that the dictionary has."""

import re

from max3.actors.skills.reckoning.replies import context_of, reply
from max3.actors.turn import Turn
from max3.config.extras import package_data
from max3.events.conversation import Answer
from max3.language.lexicon import PARTS, is_word, lemma
from max3.language.templates import Grammar, Said
from max3.language.words import CLASS, FUNCTION_WORDS

GRAMMAR = Grammar("spelling")
REPLIES: dict[str, str] = GRAMMAR.data["replies"]
SMALL, WRONG = (frozenset(GRAMMAR.data["words"][name].split()) for name in ("small", "wrong"))
CUES = frozenset({"spell", "spelling", "spelled", "spelt", "letter", "letters", "initial", "many", "count", "find"})
ENDINGS = (
    (r"([aeiou])([bdgmnprt])(ed|ing|er|est)$", r"\1\2\2\3"),
    (r"([^eoyig])eing$", r"\1ing"),
    (r"([^aeiou])ys$", r"\1ies"),
    (r"([^aeiou])yed$", r"\1ied"),
    (r"(s|x|sh)s$", r"\1es"),
)
VOWELS = "aeiou"
LONGEST_PHRASE = 3  # words
LETTERS_PER_SLIP = 4  # a guess may differ from what was typed by one edit in this many letters, up to two


def answer(turn: Turn, said: Said) -> Answer | None:
    context = context_of(turn, "spell")
    if CUES.isdisjoint(said.words) and not context:
        return None
    for intent, slots in GRAMMAR.readings(said):
        phrase = slots["word"].strip('"“”').lower().replace("’", "'")
        phrase = context.get("word", "") if phrase in ("that", "it") else phrase
        words, letter = phrase.split(), _letter(slots.get("letter", ""))
        is_phrase = len(words) > 1 and (FUNCTION_WORDS.intersection(words) or "'" in phrase)  # "my sister's name"
        if not 0 < len(words) <= LONGEST_PHRASE or is_phrase or (intent == "count" and not letter):
            continue
        if intent == "other" and (not context or words[1:] or phrase in CLASS.times):
            continue
        if not all(meant := [_meant(word) for word in words]):
            return reply("spell", REPLIES["unknown"], "unknown")
        return _spelt(" ".join(meant), "backwards" if "backwards" in slots else intent, letter, meant != words)
    return None


def _letter(text: str) -> str:
    """From "r's", "Rs" or "vowels"."""
    letters = "".join(filter(str.isalpha, text.lower()))
    if letters in ("vowels", "consonants"):
        return letters
    return letters[0] if len(letters) == 1 or (len(letters) == 2 and letters[1] == "s") else ""


def _spelt(phrase: str, intent: str, letter: str, is_guess: bool) -> Answer:
    letters = list(filter(str.isalpha, phrase))
    vowels = sum(each in VOWELS for each in letters)
    counts = {"": len(letters), "vowels": vowels, "consonants": len(letters) - vowels}
    number = counts.get(letter, letters.count(letter))
    noun = letter.upper() if len(letter) == 1 else letter.removesuffix("s") or "letter"
    shown = phrase[::-1] if intent == "backwards" else phrase
    text = REPLIES["spell" if intent == "other" else intent].format(
        word=f'"{phrase}"',
        letters=", then ".join("-".join(word.upper()) for word in re.split("[ -]", shown)),
        first=phrase[0].upper(),
        last=phrase[-1].upper(),
        count=f"{number} {noun}{'s' * (number != 1)}",
    )
    return reply("spell", f"{REPLIES['meant'].format(word=phrase)} {text}" if is_guess else text, word=phrase)


def _meant(word: str) -> str:
    """The word if it is one, else the one that it is nearest to, else nothing."""
    if _is_right(word) or all(map(_is_right, word.split("-"))):
        return word
    if not (word.isascii() and word.isalpha()):
        return ""
    return next(filter(_is_right, _mended(word)), None) or _nearest(word)


def _is_right(word: str) -> bool:
    if (
        word in SMALL
        or word.replace("'", "") in FUNCTION_WORDS - CLASS.contractions - {"wat"}
        or word in ("don't", "it's")
    ):
        return "'" in word or word not in (
            "whats",
            "whos",
            "wheres",
            "whens",
            "hows",
            "isnt",
            "arent",
            "doesnt",
            "didnt",
        )
    if word in WRONG or not word or not is_word(word):
        return False
    roots = {lemma(word, pos) for pos in PARTS}
    if word in roots or ((silent := re.sub("(?<!e)(ed|ing|er|est)$", "e", word)) != word and is_word(silent)):
        return True  # "taped" is from "tape", though "tap" is commoner
    return not any(roots & {lemma(form, pos) for pos in PARTS} - {None} for form in _mended(word))


def _mended(word: str) -> list[str]:
    """How an ending should have been added: "occured", "makeing" and "babys" pass the dictionary's own rules."""
    return [form for old, new in ENDINGS if (form := re.sub(old, new, word)) != word]


def _nearest(word: str) -> str:
    from rapidfuzz.distance import OSA

    most, seen = min(2, len(word) // LETTERS_PER_SLIP), dict.fromkeys(SMALL, 1)
    index = (package_data("wn") / "wordnet-3.0" / "index.sense").read_bytes()
    for name, times in re.findall(rb"\n(%b[a-z]+)%%\S+ \d+ \d+ (\d+)" % word[:1].encode(), index):
        seen[name.decode()] = seen.get(name.decode(), 0) + int(times)
    forms = {
        form: times
        for name, times in seen.items()
        for form in (name, *(name + e for e in ("s", "es", "d", "ed", "ing") if word.endswith(e[-1])))
    }
    near = (
        (OSA.distance(word, form, score_cutoff=most), form[-1] != word[-1], form not in seen, -times, form)
        for form, times in forms.items()
    )
    return next((form for *_, form in sorted(row for row in near if row[0] <= most) if _is_right(form)), "")
