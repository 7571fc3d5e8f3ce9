"""Find the words of a sentence that name a time. What they mean is worked out later, against a clock."""

from collections.abc import Sequence
from typing import NamedTuple

from max3.language import load
from max3.language.patterns import Match, Templates
from max3.language.times.tokens import Token

DATA, TEMPLATES = load("times"), Templates("times")
_STOPS, _COUNTED, _MORNINGS, _EVENINGS = (
    frozenset(DATA[name].split()) for name in ("stops", "counted", "mornings", "evenings")
)
_SIGNS = frozenset(DATA["signs"].split()).union(
    form.split()[-1]
    for name in DATA["sign_lists"].split()
    for forms in DATA["lists"][name].values()
    for form in forms.split("|")
)
_ROLES = ("clock", "part", "repeat")  # any other reading names the day


class Mention(NamedTuple):
    """One time, in up to four pieces: "every year", "on 3 May", "at 7", "in the evening"."""

    day: Match | None = None
    clock: Match | None = None
    part: Match | None = None
    repeat: Match | None = None
    hint: str | None = None  # "am" or "pm", from the rest of the sentence

    @property
    def pieces(self) -> list[Match]:
        return [piece for piece in (self.day, self.clock, self.part, self.repeat) if piece]

    @property
    def places(self) -> list[int]:
        return sorted(n for piece in self.pieces for n in piece.place)

    @property
    def is_dated(self) -> bool:
        """ "Tonight" names a day, and "in the evening" doesn't."""
        return bool(self.day or (self.part and self.part.slots.keys() & {"today", "tonight", "yesterday"}))

    def joined(self, other: "Mention") -> "Mention | None":
        """Both as one time, unless they each give the same piece."""
        clash = any(mine and theirs for mine, theirs in zip(self[:4], other[:4], strict=True))
        if clash or (self.is_dated and other.is_dated):
            return None
        return self.with_pieces(other.pieces)

    def with_pieces(self, pieces: Sequence[Match]) -> "Mention":
        held = {_role(piece): piece for piece in (*self.pieces, *pieces)}
        return Mention(held.get("day"), held.get("clock"), held.get("part"), held.get("repeat"), self.hint)


def mentions_in(tokens: Sequence[Token], *, expected: bool = False) -> list[Mention]:
    """Each unbroken run of words that names a time. If one is `expected`, "for 7" is enough."""
    words = [token.word for token in tokens]
    if _SIGNS.isdisjoint(words) and not any(word[0].isdigit() for word in words):
        return []
    found: list[Mention] = []
    for piece in _pieces(tokens, words, expected):
        mention = Mention(hint=hint_in(words)).with_pieces([piece])
        if found and found[-1].places[-1] + 1 == piece.place.start and (both := found[-1].joined(mention)):
            found[-1] = both
        else:
            found.append(mention)
    return found


def hint_in(words: Sequence[str]) -> str | None:
    return "am" if _MORNINGS.intersection(words) else "pm" if _EVENINGS.intersection(words) else None


def _role(piece: Match) -> str:
    return piece.name if piece.name in _ROLES else "day"


def _pieces(tokens: Sequence[Token], words: list[str], expected: bool) -> list[Match]:
    pieces = list(TEMPLATES.find("sure", words))
    doubtful, weak = list(TEMPLATES.find("doubtful", words)), list(TEMPLATES.find("weak", words))
    starts = {piece.place.start for piece in pieces + doubtful}

    def stands(piece: Match) -> bool:
        end = piece.place.stop
        return end == len(words) or tokens[end - 1].pauses or words[end] in _STOPS or end in starts

    pieces += filter(stands, doubtful)
    if expected:
        for piece in TEMPLATES.find("expected", words):
            is_open = piece.name == "repeat" or words[piece.place.start] == "at"  # "at 7 call mum"
            if stands(piece) or (is_open and _COUNTED.isdisjoint(words[piece.place.stop :][:2])):
                pieces.append(piece)
    for _ in range(2):  # a weak piece may lean on another that has just been let in
        anchors = _longest(pieces)
        pieces += [
            piece
            for piece in weak
            if (stands(piece) or piece.name != "clock") and _is_supported(piece, anchors, len(words), expected)
        ]
    return [_without_cue(piece) for piece in _longest(pieces)]


def _is_supported(piece: Match, anchors: list[Match], size: int, expected: bool) -> bool:
    is_bare = piece.name == "clock" and len(piece.place) == 1 and "hour12" in piece.slots
    if len(piece.place) == size:
        return expected or not is_bare
    for other in anchors:
        is_beside = other.place.stop == piece.place.start or other.place.start == piece.place.stop
        is_hour = not is_bare or expected or (other.name == "part" and other.place.start == piece.place.stop)
        if is_beside and is_hour and _role(other) != _role(piece) and other.name != "shift":
            return True
    return False


def _longest(pieces: list[Match]) -> list[Match]:
    """From left to right, the longest reading at each place."""
    kept: list[Match] = []
    for piece in sorted(pieces, key=lambda piece: (_without_cue(piece).place.start, -piece.place.stop)):
        if not kept or _without_cue(piece).place.start >= kept[-1].place.stop:
            kept.append(piece)
    return kept


def _without_cue(piece: Match) -> Match:
    cue = next((place for slot, place in piece.places.items() if slot.startswith("cue")), None)
    return piece._replace(place=range(cue.stop, piece.place.stop)) if cue else piece
