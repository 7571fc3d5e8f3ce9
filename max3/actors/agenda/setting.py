"""New timers, alarms and reminders, asking back for whatever is missing."""

from datetime import datetime, timedelta
from typing import cast

from max3.actors.agenda import wording
from max3.actors.agenda.desk import ASKED, Desk
from max3.actors.agenda.hearing import Heard
from max3.actors.agenda.planning import Plan, plan
from max3.actors.agenda.wishes import Wish, read_again, wish_of
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.events.agenda import EntryKind, EntrySet, Repeat
from max3.language.patterns import Match
from max3.language.times import say_duration
from max3.language.times.mentions import hint_in, mentions_in
from max3.language.times.moments import moment_of
from max3.language.times.tokens import tokens_of
from max3.language.words import FUNCTION_WORDS, words_of

LONGEST_TIMER = timedelta(days=30)
MOST_OPEN = 1000  # entries of one member
UNFINISHED = ("ask_when", "ask_time", "ask_day")  # nothing is wrong with the time so far
UNUSABLE = ("ask_impossible", "ask_interval", "ask_too_long")  # none of it is worth keeping


def set_entry(desk: Desk, heard: Heard, match: Match) -> Outcome | None:
    kind, _, *flags = match.name.split(".")
    model = (desk.just_changed if "adding" in flags else desk.in_focus)[:1] if kind == "another" else []
    if kind == "another" and not model:
        return None
    wish = wish_of(heard, match, model[0].made.kind if model else kind)
    is_sentence = "bare" in flags and not FUNCTION_WORDS.isdisjoint(words_of(wish.subject))  # "I bought a timer"
    if is_sentence or ("timed" in flags and not wish.when):
        return None
    if "nameless" in flags and wish.when.startswith("in ") and not heard.times[1:] and _is_short(wish, desk.turn.now):
        wish = wish._replace(kind="timer")  # "alert me in 20 minutes"
    if model and wish.kind == "reminder" and not wish.subject:
        wish = wish._replace(subject=model[0].made.subject, link=model[0].made.link)
    outcome = fulfil(desk, wish)
    has_another_time = mentions_in(tokens_of(wish.subject.partition(" and ")[2]))
    if has_another_time and len(outcome.drafts) == 1 and wish.kind == "reminder":
        text = f"{outcome.answer.text} {say('only_one')}"
        return outcome._replace(answer=outcome.answer.model_copy(update={"text": text}))
    return outcome


def _is_short(wish: Wish, now: datetime) -> bool:
    found = _timer(wish, wish.when, now)
    return isinstance(found, Plan) and found.due - now < timedelta(days=1)


def fulfil(desk: Desk, wish: Wish) -> Outcome:
    turn, intent = desk.turn, f"{wish.kind}.set"
    plans = [(_timer if wish.kind == "timer" else _plan)(wish, when, turn.now) for when in wish.when.split("|")]
    problem = next((found for found in plans if isinstance(found, str)), None)
    if wish.kind == "reminder" and not wish.subject and problem in (None, *UNFINISHED):
        problem = "ask_subject"
    if problem:
        kept = wish._replace(when="") if problem in UNUSABLE else wish
        return desk.reply(intent, "question", say(problem), asked={ASKED: problem, **kept._asdict()})
    if len(desk.open) >= MOST_OPEN:
        return desk.reply(intent, "refusal", say("too_many", most=MOST_OPEN))
    entries = [
        EntrySet(
            kind=cast(EntryKind, wish.kind),
            subject=wish.subject,
            link=wish.link,
            due=found.due,
            repeat=found.repeat,
            at=turn.at,
            zone=turn.zone,
            pretend=turn.is_pretend,
            aloud=turn.is_aloud,
        )
        for found in dict.fromkeys(plans)
        if isinstance(found, Plan)
    ]
    text = " ".join(confirmation(made, turn.now) for made in entries)
    return desk.reply(intent, "ack", text, drafts=[turn.draft(made) for made in entries])


def _timer(wish: Wish, when: str, now: datetime) -> Plan | str:
    found = plan(read_again(f"in {when} minutes" if when.isdigit() else when), now, needs_clock=True)
    if isinstance(found, str) or found.repeat:
        return "ask_too_long" if found == "ask_impossible" else "ask_length"
    return found if found.due - now <= LONGEST_TIMER else "ask_too_long"


def _plan(wish: Wish, when: str, now: datetime) -> Plan | str:
    hint = hint_in(words_of(wish.subject)) or ("am" if wish.kind == "alarm" else None)
    found = plan(read_again(when)._replace(hint=hint), now, needs_clock=wish.kind == "alarm")
    if isinstance(found, str):
        return found
    if found.repeat:
        return _ended(found.due, found.repeat, wish.until, now) if wish.until else found
    ahead = timedelta(seconds=int(wish.ahead or 0))
    return Plan(found.due - ahead) if found.due - now > ahead else "ask_past"


def _ended(due: datetime, repeat: Repeat, until: str, now: datetime) -> Plan | str:
    """A length counts from the first time: "for 5 days" is five of them."""
    lead, _, rest = until.lower().partition(" ")
    end = moment_of(read_again(f"in {rest}" if lead == "for" else until), due.astimezone(now.tzinfo))
    if not end or end.end <= due:
        return "ask_past"
    last = ((end.start if lead == "for" else end.end) - timedelta(seconds=1)).date()
    return Plan(due, repeat.model_copy(update={"until": last}))


def confirmation(made: EntrySet, now: datetime) -> str:
    if made.kind == "timer":
        label = wording.name(made) if made.subject else "timer"
        return say("set_timer", name=label, length=say_duration(made.due - made.at))
    when, repeats = wording.bare_when(made.due, now), wording.repeating(made.repeat)
    if made.kind == "alarm":
        return say("is_due", name=wording.name(made), when=when, repeats=repeats)
    if made.link == "event":
        return say("set_event", subject=wording.second_person(made.subject), when=when, repeats=repeats)
    return say("set_reminder", purpose=wording.purpose(made), when=wording.when(made.due, now), repeats=repeats)
