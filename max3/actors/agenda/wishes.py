"""What someone wants set: its kind, its subject, and which of the turn's times say when."""

from collections.abc import Sequence
from typing import NamedTuple

from max3.actors.agenda.hearing import WORDS, Heard, Length, Time
from max3.language.patterns import Match
from max3.language.times.durations import length_of
from max3.language.times.mentions import Mention, mentions_in
from max3.language.times.tokens import tokens_of

SUBJECTS = ("subject", "label", "own", "occasion", "meeting")  # the slots that can hold one


class Wish(NamedTuple):
    """A request so far. It is all text, so that it can wait in a reply for the answer to a question."""

    kind: str
    subject: str = ""
    link: str = ""
    when: str = ""  # the pieces of a time are joined by ", ", and several times by "|"
    until: str = ""  # the end of a repeat, with the word that leads into it
    ahead: str = ""  # seconds before `when`


def wish_of(heard: Heard, match: Match, kind: str) -> Wish:
    places = next((heard.places(match, slot) for slot in SUBJECTS if slot in match.places), range(0))
    link = match.slots.get("link") or match.slots.get("task") or ("that" if "own" in match.slots else "")
    if not link and places and heard.tokens[places[0]].word == "about":  # "about tomorrow's meeting"
        link = "about"
    if [heard.tokens[n].word for n in places if all(n not in time.places for time in heard.times)][:2] == ["and", "to"]:
        link = "to"  # "at 3 and 6 to take my pills"
    if kind == "event":
        kind, link = "reminder", "event" if link in ("", "about") else link
    times = chosen_times(heard, places, is_task=link == "to")
    ending = _ending(heard) if any(time.mention.repeat for time in times) else None
    times = [time for time in times if time is not ending]
    when, ahead = "|".join(in_words(heard, mention) for mention in combined(times)), match.slots.get("ahead", "")
    used = {n for time in times if time.lead != "s" for n in time.places}.union(ending.places if ending else ())
    length = next((length for length in heard.lengths if kind == "timer" or length.places[0] not in places), None)
    if length and (ahead or kind == "timer" or not times):
        used.update(length.places)
        when, ahead = (when, str(seconds_in(length))) if ahead else (from_now(length), "")
    subject = _subject(heard, [n for n in places if n not in used])
    return Wish(kind, subject, link, when, heard.said(ending.places) if ending else "", ahead)


def _subject(heard: Heard, places: list[int]) -> str:
    """Without the words that only led into a time. "To do something" is no subject."""
    words = [heard.tokens[n].word for n in places]
    if WORDS["vague"].issuperset(words):
        return ""
    start = 2 if words[:2] == ["and", "to"] else words[0] in ("about", "and")
    return heard.said(places[start : len(places) - (words[-1] == "and")])


def chosen_times(heard: Heard, subject: Sequence[int], *, is_task: bool) -> list[Time]:
    """Those that say when. In "at 5 to book a table for Friday", the other belongs to the subject."""
    outside = [time for time in heard.times if time.places[-1] not in subject]
    inside = [time for time in heard.times if time not in outside and not (time.is_loose and (is_task or outside))]
    for n in range(1, len(inside)):  # in "for Friday and Saturday", the "for" leads both
        between = heard.tokens[inside[n - 1].places[-1] + 1 : inside[n].places[0]]
        if not inside[n].lead and [token.word for token in between] in (["and"], ["or"]):
            inside[n] = inside[n]._replace(lead=inside[n - 1].lead)
    plain = [time for time in inside if time.lead != "s" and not (is_task and time.lead in WORDS["of_the_task"])]
    closing = [time for time in plain[:-1] if heard.tokens[time.places[-1] + 1].word == "and"]  # "call at 5 and say…"
    chosen = outside or closing[:1] or plain[-1:] or [time for time in inside if time.lead != "about"][-1:]
    for time in reversed(plain + [time for time in inside if time.lead == "s" and not outside]):
        gap = range(min(time.places[-1], chosen[0].places[-1]) + 1, max(time.places[0], chosen[0].places[0]))
        is_listed = [heard.tokens[n].word for n in gap] == ["and"]
        if time not in chosen and (is_listed or all(time.mention.joined(other.mention) for other in chosen)):
            chosen.append(time)
    return sorted(chosen, key=lambda time: time.places)


def combined(times: Sequence[Time]) -> list[Mention]:
    """Pieces that fit together are one time. "Daily at 8am and 8pm" is two, which share what they can."""
    found: list[Mention] = []
    for time in times:
        if found and (both := found[-1].joined(time.mention)):
            found[-1] = both
        else:
            found.append(time.mention)
    for other in list(found):
        found = [_overlaid(other._replace(part=other.part if other.is_dated else None), mention) for mention in found]
    return found


def _overlaid(old: Mention, new: Mention) -> Mention:
    """The new time, with whatever it leaves out taken from the old."""
    names_days = bool(new.is_dated or new.repeat)
    day = new.day if names_days else old.day
    part = new.part if new.part or (names_days and old.is_dated) else old.part
    return Mention(day, new.clock or old.clock, part, new.repeat or old.repeat, new.hint or old.hint)


def _ending(heard: Heard) -> Time | Length | None:
    days = [length for length in heard.lengths if length.lead == "for" and length_of(length.delta).days]
    return next((time for time in heard.times if time.lead in ("until", "till")), days[0] if days else None)


def seconds_in(length: Length) -> int:
    return int(length_of(length.delta).total_seconds())


def from_now(length: Length) -> str:
    return f"in {seconds_in(length)} seconds"


def in_words(heard: Heard, mention: Mention) -> str:
    return ", ".join(heard.plainly(piece.place) for piece in mention.pieces)


def read_again(when: str) -> Mention:
    """A later piece replaces an earlier one of its kind, as an answer does what was wrong with the request."""
    found = Mention()
    for piece in when.split(", "):
        for mention in mentions_in(tokens_of(piece), expected=True):
            found = found.joined(mention) or _overlaid(found, mention)
    return found
