"""Which part of the agenda a turn belongs to, and the answers to MAX's own questions."""

from collections.abc import Callable

from max3.actors.agenda import messages
from max3.actors.agenda.choosing import matching, target_of
from max3.actors.agenda.desk import ASKED, IDS, Desk
from max3.actors.agenda.editing import edit
from max3.actors.agenda.hearing import Heard
from max3.actors.agenda.setting import Wish, chosen_times, fulfil, set_entry
from max3.actors.agenda.telling import tell
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.language.times.templates import Match
from max3.language.words import CLASS

Handler = Callable[[Desk, Heard, Match], Outcome | None]
HANDLERS: dict[str, Handler] = {
    "edit": edit,
    "tell": tell,
    "message.leave": messages.leave,
    "message.read": messages.read,
    "message": messages.manage,
}


def request(desk: Desk, heard: Heard) -> Outcome | None:
    """The first reading that makes sense of the turn, given what the speaker has."""
    if desk.pending and (outcome := _short_answer(desk, heard)):
        return outcome
    for match in heard.readings():
        if match.name.startswith("other"):
            return None
        handler = next((handler for name, handler in HANDLERS.items() if match.name.startswith(name)), set_entry)
        if outcome := handler(desk, heard, match):
            return outcome
    return None


def _wish(desk: Desk) -> Wish:
    return Wish(*(desk.pending[field] for field in Wish._fields))


def _short_answer(desk: Desk, heard: Heard) -> Outcome | None:
    """One that can only be meant for the question: a time, a choice, or "never mind"."""
    asked, shape = desk.pending[ASKED], next(heard.readings("answers"), None)
    entries = [entry for id_ in desk.pending[IDS].split() for entry in desk.entries if entry.id == id_]
    if shape and shape.name == "drop":
        return desk.reply(desk.turn.last.intent if desk.turn.last else "", "ack", say("dropped"))
    if asked == "ask_which":
        target = target_of(heard, None, heard.times, heard.lengths)
        is_choice = target.terms or target.time or target.length or target.rank is not None or target.is_all
        chosen = matching(desk, target._replace(kind=None), entries) if is_choice else []
        first = Heard(desk.pending["request"], desk.turn.names)
        if chosen and (len(chosen) == 1 or target.is_all) and not (shape and shape.name == "question"):
            return next((edit(desk, first, m, chosen) for m in first.readings() if m.name.startswith("edit")), None)
    elif shape and shape.name == "time" and asked != "ask_message":
        if asked == "ask_new_time":
            return edit(desk, heard, shape._replace(name=f"edit.{desk.pending['action']}.timed"), entries)
        if when := _time_given(heard, shape, _wish(desk)):
            return fulfil(desk, _wish(desk)._replace(when=when))
    return None


def _time_given(heard: Heard, shape: Match, wish: Wish) -> str:
    if heard.times:
        given = ", ".join(heard.said(piece.place) for time in heard.times for piece in time.mention.pieces)
        return given if wish.kind == "timer" or not wish.when else f"{wish.when.split('|')[0]}, {given}"
    if heard.lengths:
        return f"in {heard.said(heard.lengths[0].places[bool(heard.lengths[0].lead) :])}"
    return shape.slots.get("number", "")


def long_answer(desk: Desk, heard: Heard) -> Outcome | None:
    """The subject or the message that MAX asked for, once nothing else has claimed the turn."""
    asked, shape = desk.pending.get(ASKED), next(heard.readings("answers"), None)
    if not shape or shape.name not in ("subject", "statement") or heard.text.rstrip().endswith("?"):
        return None
    if asked == "ask_message":
        return request(
            desk._replace(turn=desk.turn._replace(last=None)),
            Heard(f"{desk.pending['request']} that {heard.text}", desk.turn.names),
        )
    if asked != "ask_subject" or shape.name == "statement":
        return None
    wish, places, link = _wish(desk), heard.places(shape, "subject"), shape.slots.get("link", "")
    link = (
        link
        or wish.link.replace("to", "")
        or ("about" if heard.words[0] in CLASS.articles | CLASS.possessives else "to")
    )
    times = [] if wish.when else chosen_times(heard, places, is_task=link == "to")
    used = {n for time in times for n in time.places}
    when = wish.when or ", ".join(heard.said(piece.place) for time in times for piece in time.mention.pieces)
    return fulfil(desk, wish._replace(subject=heard.said([n for n in places if n not in used]), link=link, when=when))
