"""A reply as sentences of plain words, which a speech synthesizer can only read one way. It needs the voice extra."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from max3.perception.synthesis.spoken_numbers import CODES, DATA, any_of, say_numbers, say_signs, words
from max3.perception.synthesis.spoken_times import MONTH, say_times

TITLES, STREETS, JOINING, BEFORE_NUMBERS, CLOSING, SIGNS, MARKS = (
    DATA[name] for name in ("titles", "streets", "joining", "before_numbers", "closing", "signs", "marks")
)
LETTERS = str.maketrans(DATA["letters"])
ACRONYMS = frozenset(DATA["words"]["acronyms"].split())
LATIN = "A-Za-zÀ-ÖØ-öø-ÿ"
FOREIGN = rf"[^\W\d_{LATIN}]"
NEXT_SENTENCE = r"""(?=["”)]*(?:\s*$|\s+(?:I|It|The|That|This|You|Your|He|She|They|We|There|Do|Shall|What|A|Say)\b))"""
ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
LONGEST_SENTENCE = 1000  # characters: the rule for each number reads its whole sentence
LONGEST_WORD = 30  # letters: a longer one is no word, and has to be cut somewhere


def spoken(text: str) -> Iterator[str]:
    """Lazily. Each sentence has only Latin letters and the punctuation that can be heard."""
    written = re.split(r"""(?<=[.!?])["”')\]]*\s+(?![a-z])|\n""", _unabbreviated(_plain(text)))
    for sentence in (part for each in written for part in textwrap.wrap(each, LONGEST_SENTENCE)):
        is_about_a_code = bool(CODES.search(sentence))
        said = say_numbers(say_signs(say_times(_marks(sentence, is_about_a_code))), is_about_a_code)
        if said := _punctuated(_letters(_pronounceable(said))):
            yield said


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", unicodedata.normalize("NFC", text))
    text = re.sub(r"(?<=\d)(?=[⁻⁰¹⁴-⁹]|[²³][⁰¹²³⁴-⁹])([⁻⁰¹²³⁴-⁹]+)", _raised, text.replace("º", "°"))
    text = re.sub(r"[^\x00-\x7fÀ-ÿ²³′″]", _unaccented, text).translate(LETTERS)
    text = re.sub(r"(?<=[\d)])!(?= (?:is|[-+−×÷=]) )", " factorial", re.sub(r"[^\S\n]+", " ", text))
    return re.sub(r"(?m)^ ?[-*•] ", "", text)


def _raised(match: re.Match[str]) -> str:
    return "^" + unicodedata.normalize("NFKD", match[0])


def _unaccented(match: re.Match[str]) -> str:
    if match[0].isdecimal():
        return str(int(match[0]))
    kept = (c for c in unicodedata.normalize("NFKD", match[0]) if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))
    return "".join(kept)


def _unabbreviated(text: str) -> str:
    """Without the full stops that end no sentence."""
    named = rf"\b((?:\d+\w? (?:[A-Z]\w+ ){{1,3}})|(?:[A-Z]\w+ (?=\w+\b(?!\.? [A-Z])|\w+\.{NEXT_SENTENCE})))"
    text = re.sub(rf"{named}({any_of(STREETS)})\b(\.(?= [a-z]|,))?", lambda m: m[1] + STREETS[m[2]], text)
    text = re.sub(rf"\b({any_of(TITLES)})\.?(?= [A-Z])", lambda match: TITLES[match[1]], text)
    text = re.sub(rf"(?<![\w.])({any_of(JOINING)})", lambda match: JOINING[match[1]], text)
    text = re.sub(rf"(?<![\w.])({any_of(BEFORE_NUMBERS)}) ?(?=\d)", _before_a_number, text)
    text = re.sub(rf"\b({MONTH})(?<!May)(?<=\b\w{{3}})\.(?= \d)", r"\1", text)
    closing = rf"(?<![A-Za-z.])({any_of(CLOSING)}|(?:[A-Z]\.){{2,}})({NEXT_SENTENCE})?"
    text = re.sub(closing, lambda m: CLOSING.get(m[1], m[1].replace(".", "")) + "." * (m[2] is not None), text)
    return re.sub(rf"(?<![\w°'-])([A-Z])\.(?= [A-Z])(?!{NEXT_SENTENCE})", r"\1", text)


def _before_a_number(match: re.Match[str]) -> str:
    is_an_answer = match[1] == "No." and re.search(r"(?:^|[.!?] )$", match.string[: match.start()][-2:])
    return match[0] if is_an_answer else f"{BEFORE_NUMBERS[match[1]]} "


def _marks(sentence: str, is_about_a_code: bool) -> str:
    """In an address or a password, they are said by name."""

    def named(match: re.Match[str]) -> str:
        return re.sub(any_of(MARKS), lambda mark: f" {MARKS[mark[0]]} ", match[0])

    sentence = re.sub(r"\bhttps?://", "", sentence)
    sentence = re.sub(r"(?<![\w.@-])[\w.@-]*[a-z]{2}\.[a-z]{2,}(?:/[\w./-]*\w)?", named, sentence)
    return re.sub(r"(?<=\w)(?:[_#*]+|[!$]+(?=[\w.]))|[#*](?=\w)", named, sentence) if is_about_a_code else sentence


def _pronounceable(text: str) -> str:
    """Given another script, espeak would name its letters one by one."""
    text = re.sub(any_of(SIGNS), lambda match: f" {SIGNS[match[0]]} ", text)
    word = rf"\b[{LATIN}]*{FOREIGN}\w*"
    run = rf"{word}(?:[^\w()]+{word})*"
    return re.sub(run, f" {DATA['words']['unpronounceable']} ", re.sub(rf"\({run}\)", "", text))


def _letters(text: str) -> str:
    """A spelling gets a rest after each letter, and initials such as "UK" get none."""
    text = re.sub(r"\b([A-Z][a-z]+) (?=[IVX]{2}|[IV]\b)(X{0,3})(IX|IV|V?I{0,3})\b", _numeral, text)
    text = re.sub(r"(?<=[a-z] [A-Z])s\b(?=[:.,]|$)", "'s", text)  # "three As"
    text = re.sub(r"\b[A-Z](?:-[A-Z]){2,}\b", lambda match: ", " + match[0].replace("-", ", "), text)
    text = re.sub(r"(?<=[a-z,] )A(?= [a-z])", "eigh", text)  # or it would be the article
    text = re.sub(r"\b[A-Z]{2,3}\b", lambda match: match[0] if match[0] in ACRONYMS else "-".join(match[0]), text)
    return re.sub(rf"\w{{{LONGEST_WORD}}}(?=\w)", r"\g<0> ", text)


def _numeral(match: re.Match[str]) -> str:
    number = 10 * len(match[2]) + ROMAN.index(match[3])
    if re.fullmatch(DATA["words"]["numbered"], match[1]):
        return f"{match[1]} {words(number)}"
    return f"{match[1]} the {words(number, 'ordinal')}" if number > 1 else match[0]  # "I" is more often a word


def _punctuated(text: str) -> str:
    """Square brackets go with the rest, so Piper never takes a member's words for raw phonemes."""
    end = "?" if re.search(r"\?\W*$", text[-9:]) else "."
    text = re.sub(r"[()\[\]{}—–|]| -+ |--+|\.{2,}|[:;.!?](?!\w)", ",", text)
    text = re.sub(rf"[^{LATIN},'-]|(?<!\w)['-]|['-](?!\w)", " ", text)
    text = re.sub(r" ?,[ ,]*", ", ", " ".join(text.split())).strip(", ")
    return text and text + end
