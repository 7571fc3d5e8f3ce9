"""Which part of the agenda a turn belongs to, and the answers to MAX's own questions."""

from collections.abc import Callable

from max3.actors.agenda import messages
from max3.actors.agenda.choosing import matching, target_of
from max3.actors.agenda.desk import ASKED, IDS, Desk
from max3.actors.agenda.editing import edit
from max3.actors.agenda.hearing import Heard
from max3.actors.agenda.setting import fulfil, set_entry
from max3.actors.agenda.several import set_several
from max3.actors.agenda.telling import tell
from max3.actors.agenda.wishes import Wish, combined, from_now, in_words, read_again, wish_of
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.language.acts import act_of
from max3.language.patterns import Match
from max3.language.times.mentions import mentions_in
from max3.language.times.tokens import tokens_of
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
    for part in heard.parts():
        if outcome := set_several(desk, part):
            return outcome
        for match in part.readings():
            if match.name.startswith("other"):
                return None
            handler = next((handler for name, handler in HANDLERS.items() if match.name.startswith(name)), set_entry)
            if outcome := handler(desk, part, match):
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
    if asked in ("ask_set", "ask_cancel"):
        if not shape or act_of(heard.text).name != "yes":
            return None
        if asked == "ask_set":
            return fulfil(desk, _wish(desk))
        return edit(desk, heard, shape._replace(name="edit.cancel", slots={}, places={}), entries)
    if asked == "ask_which":
        target = target_of(heard, None, heard.times, heard.lengths)
        chosen = matching(desk, target._replace(kind=None), entries) if target.is_described else []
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
    if not heard.times:
        return from_now(heard.lengths[0]) if heard.lengths else shape.slots.get("number", "")
    before = "" if wish.kind == "timer" else wish.when.split("|")[0]
    return "|".join(_added(before, in_words(heard, mention)) for mention in combined(heard.times))


def _added(before: str, given: str) -> str:
    if not before:
        return given
    is_one_phrase = [len(found.pieces) for found in mentions_in(tokens_of(f"{given} {before}"))] == [1]
    return f"{given} {before}" if is_one_phrase else f"{before}, {given}"  # "next week", then "Tuesday"


def long_answer(desk: Desk, heard: Heard) -> Outcome | None:
    """The subject or the message that MAX asked for, once nothing else has claimed the turn."""
    asked, shape = desk.pending.get(ASKED), next(heard.readings("answers"), None)
    if not shape or shape.name == "question" or heard.text.rstrip().endswith("?"):
        return None
    if asked == "ask_message":
        whole = Heard(f"{desk.pending['request']} that {heard.text}", desk.turn.names)
        return request(desk._replace(turn=desk.turn._replace(last=None)), whole)
    if asked != "ask_subject" or shape.name != "subject":
        return None
    wish, given = _wish(desk), wish_of(heard, shape, "reminder")
    is_thing = heard.words[0] in CLASS.articles | CLASS.possessives
    link = given.link or ("event" if wish.link == "event" else "about" if is_thing else "to")
    if wish.when and given.when and not read_again(wish.when).joined(read_again(given.when)):
        given = given._replace(subject=heard.said(heard.places(shape, "subject")), when="")
    when = ", ".join(filter(None, (wish.when, given.when)))
    return fulfil(desk, wish._replace(subject=given.subject, link=link, when=when))
