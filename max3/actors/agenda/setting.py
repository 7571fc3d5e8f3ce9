"""New timers, alarms and reminders, asking back for whatever is missing."""

from collections.abc import Sequence
from datetime import UTC, timedelta
from typing import NamedTuple, cast

from max3.actors.agenda import wording
from max3.actors.agenda.desk import ASKED, Desk
from max3.actors.agenda.hearing import WORDS, Heard, Length, Time
from max3.actors.agenda.planning import Plan, plan
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.events.agenda import EntryKind, EntrySet
from max3.language.times import say_duration
from max3.language.times.durations import length_of
from max3.language.times.mentions import Mention, mentions_in
from max3.language.times.moments import moment_of
from max3.language.times.templates import Match
from max3.language.times.tokens import tokens_of

LONGEST_TIMER = timedelta(days=30)
SUBJECTS = ("subject", "label", "own", "occasion", "meeting")  # the slots that can hold one
MOST_OPEN = 1000  # entries of one member


class Wish(NamedTuple):
    """A request so far. It is all text, so that it can wait in a reply for the answer to a question."""

    kind: str
    subject: str = ""
    link: str = ""
    when: str = ""  # several are joined by "|"
    until: str = ""
    ahead: str = ""  # seconds before `when`


def set_entry(desk: Desk, heard: Heard, match: Match) -> Outcome | None:
    kind = match.name.split(".")[0]
    if kind == "another":
        if not desk.in_focus:
            return None
        kind = desk.in_focus[0].made.kind
    places = next((heard.places(match, slot) for slot in SUBJECTS if slot in match.places), range(0))
    link = match.slots.get("link") or match.slots.get("task") or ("that" if "own" in match.slots else "")
    link = "event" if kind == "event" and link in ("", "about") else link
    times = chosen_times(heard, places, is_task=link == "to")
    used, until = {n for time in times if time.lead != "s" for n in time.places}, ""
    lengths = [length for length in heard.lengths if kind == "timer" or length.places[0] not in places]
    if any(time.mention.repeat for time in times) and (ending := _ending(heard)):
        used, until = used | set(ending.places), heard.said(ending.places)
        times = [time for time in times if time is not ending]
    when, ahead = "|".join(_in_words(heard, mention) for mention in combined(times)), ""
    if lengths and (kind == "timer" or not times or "ahead" in match.slots):
        used.update(lengths[0].places)
        seconds = str(int(length_of(lengths[0].delta).total_seconds()))
        when, ahead = (when, seconds) if "ahead" in match.slots else (f"in {seconds} seconds", "")
        if not seconds.strip("0") or length_of(lengths[0].delta) > timedelta(days=10):
            when = when if ahead else f"in {heard.said(lengths[0].places[bool(lengths[0].lead) :])}"
    subject = [n for n in places if n not in used]
    if not when and "timed" in match.name:
        return None
    if WORDS["vague"].issuperset(heard.tokens[n].word for n in subject):
        subject = []
    kind = "reminder" if kind == "event" else kind
    return fulfil(desk, Wish(kind, heard.said(subject), link, when, until, ahead))


def chosen_times(heard: Heard, subject: Sequence[int], *, is_task: bool) -> list[Time]:
    """Those that say when. In "at 5 to book a table for Friday", the other belongs to the subject."""
    outside = [time for time in heard.times if time.places[-1] not in subject]
    inside = [time for time in heard.times if time not in outside and not (time.is_loose and (is_task or outside))]
    plain = [time for time in inside if time.lead != "s" and not (is_task and time.lead in WORDS["of_the_task"])]
    chosen = outside or plain[-1:] or [time for time in inside if time.lead != "about"][-1:]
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
        found = [overlaid(other._replace(part=other.part if other.is_dated else None), mention) for mention in found]
    return found


def overlaid(old: Mention, new: Mention) -> Mention:
    """The new time, with whatever it leaves out taken from the old."""
    if new.day and new.day.name == "shift" and not new.day.slots.get("unit", "").startswith(("d", "w", "f", "mo", "y")):
        return new._replace(repeat=new.repeat or old.repeat)
    has_own = new.part or (new.is_dated and old.is_dated) or (new.repeat and old.is_dated)
    day = new.day or (None if new.is_dated or new.repeat else old.day)
    repeat = new.repeat or (None if new.is_dated and not old.is_dated and new.clock else old.repeat)
    return Mention(day, new.clock or old.clock, new.part if has_own else old.part, repeat, new.hint or old.hint)


def _ending(heard: Heard) -> Time | Length | None:
    days = [length for length in heard.lengths if length.lead == "for" and length_of(length.delta).days]
    return next((time for time in heard.times if time.lead in ("until", "till")), days[0] if days else None)


def _in_words(heard: Heard, mention: Mention) -> str:
    pieces = (heard.said(piece.place).replace("'s", "").replace("’s", "") for piece in mention.pieces)
    return ", ".join(piece.removesuffix("s") if piece in WORDS["owning_days"] else piece for piece in pieces)


def read_again(when: str) -> Mention:
    found = Mention()
    for piece in when.split(", "):
        for mention in mentions_in(tokens_of(piece), expected=True):
            found = found.joined(mention) or overlaid(found, mention)
    return found


def fulfil(desk: Desk, wish: Wish) -> Outcome:
    turn, intent = desk.turn, f"{wish.kind}.set"
    plans = [_plan(desk, wish, when) for when in wish.when.split("|")]
    problem = next((found for found in plans if isinstance(found, str)), None)
    if wish.kind == "reminder" and not wish.subject and problem in (None, "ask_when", "ask_time", "ask_day"):
        problem = "ask_subject"
    if problem:
        kept = wish._replace(when="") if problem in ("ask_impossible", "ask_interval", "ask_too_long") else wish
        return desk.reply(intent, "question", say(problem), asked={ASKED: problem, **kept._asdict()})
    if len(desk.open) >= MOST_OPEN:
        return desk.reply(intent, "refusal", say("too_many", most=MOST_OPEN))
    entries = [
        EntrySet(
            kind=cast(EntryKind, wish.kind),
            subject=wish.subject,
            link=wish.link,
            due=due,
            repeat=repeat,
            at=turn.at,
            zone=turn.zone,
            pretend=turn.is_pretend,
        )
        for due, repeat in cast(list[Plan], list(dict.fromkeys(plans)))
    ]
    text = " ".join(confirmation(desk, made) for made in entries)
    return desk.reply(intent, "ack", text, drafts=[turn.draft(made) for made in entries])


def _plan(desk: Desk, wish: Wish, when: str) -> Plan | str:
    now = desk.turn.now
    if wish.kind == "timer":
        found = plan(read_again(f"in {when} minutes" if when.isdigit() else when), now, needs_clock=True)
        if isinstance(found, str) or found.repeat:
            return "ask_too_long" if found == "ask_impossible" else "ask_length"
        return found if found.due - now <= LONGEST_TIMER else "ask_too_long"
    said = mentions_in(tokens_of(f"{wish.subject} at noon"))[-1].hint
    hint = said or ("am" if wish.kind == "alarm" else None)
    found = plan(read_again(when)._replace(hint=hint), now, needs_clock=wish.kind == "alarm")
    if isinstance(found, str):
        return found
    if wish.ahead and not found.repeat:
        due = found.due - timedelta(seconds=int(wish.ahead))
        return Plan(due) if due > now else "ask_past"
    if found.repeat and wish.until:
        is_length = wish.until.lower().startswith("for ")
        end = moment_of(
            read_again(f"in {wish.until[4:]}" if is_length else wish.until), found.due.astimezone(now.tzinfo)
        )
        if not end or end.end.astimezone(UTC) <= found.due:
            return "ask_past"
        last = end.start.date() - timedelta(1) if is_length else (end.end - timedelta(seconds=1)).date()
        return found._replace(repeat=found.repeat.model_copy(update={"until": last}))
    return found


def confirmation(desk: Desk, made: EntrySet) -> str:
    if made.kind == "timer":
        label = wording.name(made) if made.subject else "timer"
        return say("set_timer", name=label, length=say_duration(made.due - made.at))
    now, repeats = desk.turn.now, wording.repeating(made.repeat)
    if made.kind == "alarm":
        return say("is_due", name=wording.name(made), when=wording.bare_when(made.due, now), repeats=repeats)
    if made.link == "event":
        subject = wording.second_person(made.subject)
        return say("set_event", subject=subject, when=wording.bare_when(made.due, now), repeats=repeats)
    return say("set_reminder", purpose=wording.purpose(made), when=wording.when(made.due, now), repeats=repeats)
