"""What kind of moment an utterance is. Misplaced cheer hurts most, so good news has the most to prove."""

import re

from max3.actors.emotion.reader import Reader, Seen
from max3.actors.emotion.report import Manner, Reading
from max3.actors.emotion.shades import CALLS_FOR
from max3.actors.emotion.talk import may_be_felt, tidings, unframed
from max3.actors.emotion.wording import NEGATORS, TURNS, vader
from max3.language import load
from max3.language.templates import Said
from max3.language.words import Words, stem

SURE = {"usual": 0.45, "heated": 0.25, "subdued": 0.25}  # that the news is bad. A changed voice is evidence too
SURE_OF_GOOD = 0.45
SURE_OF_KIND = 0.6  # of the bad news' share. Below it, the words of sympathy are general ones
SURE_OF_IRONY = 0.75  # that the news in a glad frame is bad. Below it, the gladness may be meant
CLOUD = 0.3  # a clause this likely to be bad news makes good news mixed
GRAVEST = ("loss", "illness")  # no good news beside it makes these any lighter
CHEERED = ("good", "eager")
FELT_ANYWAY = ("worry", "frustration", "tired")  # these don't depend on which way a result went
SURELY_PLAIN = 0.85  # such a sentence is not read by clauses, since a scrap of one can sound like anything
MOST_CLAUSES = 5
REACH = 5  # words either side of a pleasant one, within which a phrase can undo it

_WORDS = load("emotion")["words"]
_GRAVE = frozenset(map(stem, _WORDS["grave"].split()))
_SUPPOSING = frozenset(_WORDS["supposing"].split())
_UNSHADED, _LACKING, _ENDED = (
    re.compile(rf"\b(?:{'|'.join(phrase.strip() for phrase in _WORDS[name].split(','))})\b")
    for name in ("unshaded", "lacking", "ended")
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\bago\b|\blast year\b")
_CLAUSE = re.compile(rf"[.!?;,]+\s|\b(?:{'|'.join(TURNS)}|and(?= (?:i|my|we|now|then)\b))\b", re.IGNORECASE)


def occasion_of(reader: Reader, text: str, seen: Seen, reading: Reading, manner: Manner) -> tuple[str, float]:
    """And how sure that is. The grammar overrules the net where a mistake would wound."""
    if reading.corrected:
        return CALLS_FOR.get(reading.shade, "plain"), 1.0
    if (news := unframed(text)) != text:
        seen = reader.see(news)
        reading = reader.read(seen)
    if "cured" in (told := tidings(news)):
        return "relief", 1.0
    occasion, sureness = _judged(reader, news, seen, reading, manner)
    if occasion not in CHEERED and told.isdisjoint(GRAVEST) and (rest := _beside_relief(news)) != news:
        return _after_relief(reader, news, rest, manner)
    return (occasion, sureness) if news == text else _in_frame(news, occasion, sureness)


def _in_frame(news: str, occasion: str, sureness: float) -> tuple[str, float]:
    """A glad frame shows that something is felt, and only the news can show what."""
    turnouts = tidings(news, "turnouts")
    if "mishap" in turnouts:
        return ("frustration", 1.0) if occasion in ("plain", "low", "eager") else (occasion, sureness)
    if "welcome" in turnouts:
        return "good", 1.0
    return (occasion, sureness) if occasion in (*CHEERED, *GRAVEST) or sureness >= SURE_OF_IRONY else ("plain", 1.0)


def _beside_relief(text: str) -> str:
    """Without the clauses that tell of a trouble's end, in which the net would hear only the trouble."""
    if "lasting" in (endings := tidings(text, "endings")):
        return text
    if "settled" in endings:
        return ""
    clauses = [clause for clause in _CLAUSE.split(text) if clause.strip()]
    rest = [one for one in clauses if "eased" not in tidings(one, "endings") and "cured" not in tidings(one)]
    return text if rest == clauses else ", ".join(rest)


def _after_relief(reader: Reader, text: str, rest: str, manner: Manner) -> tuple[str, float]:
    """What else was said decides. It can bring cheer only beside a sure ending."""
    if not may_be_felt(rest):
        return "plain", 1.0
    seen = reader.see(rest)
    occasion, sureness = _judged(reader, rest, seen, reader.read(seen), manner)
    if occasion not in CHEERED:
        return occasion, sureness
    return "relief" if any("cured" in tidings(clause) for clause in _CLAUSE.split(text)) else "plain", sureness


def _judged(reader: Reader, text: str, seen: Seen, reading: Reading, manner: Manner) -> tuple[str, float]:
    told = tidings(text)
    if "unsure" in told and seen.wording.sentiment >= 0:
        return "plain", 1.0
    is_news = not _YEAR.search(text) and _SUPPOSING.isdisjoint(Said.of(text).words)
    if is_news and (kind := next((kind for kind in GRAVEST if kind in told), None)):
        return kind, 1.0
    occasion, sureness = _guessed(reader, text, seen, reading, manner)
    if "result" in told and occasion not in FELT_ANYWAY:
        return "plain", 1.0
    if not told.isdisjoint(("delicate", *GRAVEST)):
        return ("plain", 1.0) if occasion in ("good", "mixed") else (occasion, sureness)
    if occasion == "plain" and "eager" in told and seen.wording.sentiment >= 0 and not _is_clouded(text):
        return "eager", 1.0
    return occasion, sureness


def _guessed(reader: Reader, text: str, seen: Seen, reading: Reading, manner: Manner) -> tuple[str, float]:
    clauses = [clause for clause in _CLAUSE.split(text) if len(clause.split()) > 1][:MOST_CLAUSES]
    whole = _chances(reader, text, seen)
    is_divided = len(clauses) > 1 and (whole["plain"] < SURELY_PLAIN or seen.wording.sentiment < 0)
    parts = [_chances(reader, clause, reader.see(clause)) for clause in clauses] if is_divided else []
    worst, best = max([whole, *parts], key=_bad), max(part["good"] for part in [whole, *parts])
    kind = max(worst.keys() - {"good", "plain"}, key=worst.__getitem__)
    if best >= SURE_OF_GOOD and _bad(worst) >= CLOUD and kind not in GRAVEST:
        return "mixed", best
    if _bad(worst) >= SURE[manner]:
        return kind if worst[kind] >= SURE_OF_KIND * _bad(worst) else "low", _bad(worst)
    if (
        best >= SURE_OF_GOOD
        and _bad(worst) < CLOUD
        and ("good" in tidings(text) or reading.valence > 0)
        and not _is_clouded(text)
    ):
        return "good", best
    return "plain", whole["plain"]


def _chances(reader: Reader, text: str, seen: Seen) -> dict[str, float]:
    """The net has few examples of good news, so the grammar vouches for the commonest, unless the words are sour."""
    chances = reader.occasions(seen)
    is_sure = (
        "good" in tidings(text) and seen.wording.sentiment >= 0 and not _is_clouded(text) and not _YEAR.search(text)
    )
    return {kind: float(kind == "good") for kind in chances} if is_sure else chances


def _bad(chances: dict[str, float]) -> float:
    """By the two likeliest kinds. When the net is at a loss, all eight add up to something."""
    return sum(sorted(chance for kind, chance in chances.items() if kind not in ("good", "plain"))[-2:])


def _is_clouded(text: str) -> bool:
    words = _UNSHADED.sub("", " ".join(Said.of(text).words)).split()
    is_denied = not (NEGATORS | TURNS).isdisjoint(words)
    is_false = "false" in tidings(text) or "mishap" in tidings(text, "turnouts")
    return is_denied or is_false or not _GRAVE.isdisjoint(map(stem, words)) or _is_undone(text)


def _is_undone(text: str) -> bool:
    """A pleasant word is denied with no negator: "out of luck", "far from happy", "the fun is over"."""
    words: Words = Said.of(text).words
    return any(
        _LACKING.search(" ".join(words[max(0, n - REACH) : n])) or _ENDED.search(" ".join(words[n + 1 :][:REACH]))
        for n, word in enumerate(words)
        if vader().lexicon.get(word, 0) > 0
    )
