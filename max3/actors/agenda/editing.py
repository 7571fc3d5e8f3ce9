"""A request to change or forget entries: find which, ask if that is in doubt, and act."""

from collections.abc import Sequence
from datetime import timedelta

from max3.actors.agenda import wording
from max3.actors.agenda.book import Entry
from max3.actors.agenda.changing import ACTIONS, Done, Order
from max3.actors.agenda.choosing import Target, matching, target_of
from max3.actors.agenda.desk import ASKED, Desk
from max3.actors.agenda.hearing import WORDS, Heard
from max3.actors.agenda.wishes import combined
from max3.actors.agenda.wording import MOST_NAMED, say
from max3.actors.turn import Forgetting, Outcome
from max3.events.agenda import EntrySet
from max3.language.patterns import Match
from max3.language.times.durations import length_of

RETIMING = ("move", "snooze", "extend", "restart")
FOR_TIMERS = ("pause", "resume", "restart")
INTENTS = {"stop": "cancel"}


def edit(desk: Desk, heard: Heard, match: Match, chosen: Sequence[Entry] = ()) -> Outcome | None:
    _, action, *flags = match.name.split(".")
    if "number" in match.slots:  # "no, 15"
        unit = " minutes" if any(entry.made.kind == "timer" for entry in desk.just_changed) else ""
        heard = Heard(f"make it {match.slots['number']}{unit}", {})
    order = _order(heard, match, action)
    if "timed" in flags and not (order.time or order.length):
        return None
    target = order.target
    entries = list(chosen) or _candidates(desk, action, target, flags)
    if not entries:
        return None if set(flags) - {"timed"} else _not_found(desk, heard, action, target)
    intent = f"{entries[0].made.kind}.{INTENTS.get(action, action)}"
    if len(entries) > 1 and not (chosen or target.is_all or action in ("undo", "forget")):
        return _ask_which(desk, intent, heard, entries)
    if action == "forget":
        return forget_entries(desk, intent, entries)
    if action == "move" and entries[0].made.kind == "timer" and order.time and heard.times[-1].is_loose:
        minutes = order.time.clock.slots.get("hour") if order.time.clock else None  # "make it 15"
        order = order._replace(time=None, length=timedelta(minutes=int(minutes))) if minutes else order
    results = [ACTIONS[action](desk, entry, order) for entry in entries]
    if problem := next((result for result in results if isinstance(result, str)), None):
        asked = {ASKED: "ask_new_time", "action": "snooze" if action == "snooze" else "move"}
        return desk.reply(intent, "question", say(problem), entries, asked=asked)
    done = [result for result in results if isinstance(result, Done)]
    drafts = [
        desk.turn.draft(payload, *([entry.id] if isinstance(payload, EntrySet) else []))
        for entry, result in zip(entries, done, strict=True)
        for payload in result.payloads
    ]
    text = " ".join(result.text for result in done) if len(done) <= MOST_NAMED else say("many", count=len(done))
    return desk.reply(intent, "ack", text, entries, drafts)


def _order(heard: Heard, match: Match, action: str) -> Order:
    """In "move my 7am alarm to 8", the first time says which and the last says when."""
    times, lengths = list(heard.times), list(heard.lengths)
    if action not in RETIMING:
        return Order(target_of(heard, match, times, lengths))
    times = [time for time in times if not (time.places[0] and heard.tokens[time.places[0] - 1].word == "not")]
    which = [
        time
        for n, time in enumerate(times)
        if time.lead in ("s", "from") or (time.lead != "to" and any(later.lead == "to" for later in times[n + 1 :]))
    ]
    new = [time for time in times if time not in which]
    if lengths and (not new or new[-1].places < lengths[-1].places or action == "extend"):
        which, new = times, []
    sign = -1 if WORDS["earlier"].intersection(heard.words) else int(bool(WORDS["later"].intersection(heard.words)))
    length = None if new or not lengths else lengths.pop()
    sign = sign or int(action == "extend" or (length is not None and length.lead == "by"))
    target = target_of(heard, match, which, lengths)
    return Order(target, combined(new)[-1] if new else None, length and length_of(length.delta), sign)


def _candidates(desk: Desk, action: str, target: Target, flags: Sequence[str]) -> list[Entry]:
    is_for_timers = action in FOR_TIMERS or (action == "extend" and not target.kind)

    def fitting(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in matching(desk, target, entries) if entry.made.kind == "timer" or not is_for_timers]

    if "changed" in flags:
        changed = [entry for entry in desk.just_changed if entry.is_open or action in ("undo", "forget")]
        return fitting(changed)
    if "rang" in flags:
        return [] if desk.just_changed and action == "snooze" else fitting(desk.just_rang)
    if action == "forget":  # without a kind, "forget the dentist" is about more than a reminder
        near = [] if target.is_described else fitting(desk.in_focus)
        return near or fitting(desk.entries if target.terms or target.is_all else desk.open) if target.kind else []
    if not (target.kind or target.terms or target.time or target.is_pronoun):
        return []  # "delete everything"
    if target.is_described:
        is_among_listed = len(desk.in_focus) > 1 and (
            target.rank is not None or (target.is_pronoun and not target.kind)
        )
        is_unnamed = not (target.kind or target.terms or target.time)
        if is_unnamed and target.is_all and [entry.made.kind for entry in desk.in_focus] == ["timer"]:
            return [entry for entry in fitting(desk.open) if entry.made.kind == "timer"]  # "cancel both"
        if is_among_listed or is_unnamed:
            return fitting(desk.in_focus)
        return fitting(desk.open) or fitting(desk.just_rang)
    rang = fitting(desk.just_rang) if action in ("snooze", "done", "stop") else []
    if action in ("cancel", "stop") and target.kind == "timer" and not (rang or target.is_pronoun):
        return fitting(desk.open)  # a timer can't be brought back once its time has passed, so "the timer" is no guess
    near = (rang if not desk.just_changed else []) or fitting(desk.in_focus) or rang
    if near and (near[0].is_open or near == rang or not target.kind or not fitting(desk.open)):
        return near
    return fitting(desk.open) if target.kind or is_for_timers or action == "snooze" else []


def _not_found(desk: Desk, heard: Heard, action: str, target: Target) -> Outcome | None:
    """Unless the words can only mean the agenda, the turn may be memory's: "forget the code for the alarm"."""
    is_calling_off = heard.words[:1] == ["cancel"] or (action == "cancel" and target.time and "you" not in heard.words)
    if not target.kind and is_calling_off and WORDS["occasions"].intersection(heard.words):
        return desk.reply("reminder.cancel", "unknown", say("no_occasion"))
    if not target.kind or (action == "forget" and not target.is_certain):
        return None
    text = say("no_such" if target.terms or target.time or target.length else "none", kind=target.kind)
    return desk.reply(f"{target.kind}.{INTENTS.get(action, action)}", "unknown", text)


def _ask_which(desk: Desk, intent: str, heard: Heard, entries: list[Entry]) -> Outcome:
    text = say("ask_which", names=wording.names(entries, desk.turn.now, "or"))
    return desk.reply(intent, "question", text, entries, asked={ASKED: "ask_which", "request": heard.text})


def _is_earlier(entry: Entry, subjects: set[str]) -> bool:
    """One that is still to come is a reminder of its own, though its words are the same."""
    return not entry.is_open and entry.made.subject in subjects


def forget_entries(desk: Desk, intent: str, entries: list[Entry]) -> Outcome:
    """Earlier versions of an entry hold the same words, so they go too. The reply repeats none of them."""
    subjects = {entry.made.subject for entry in entries} - {""}
    ids = dict.fromkeys(e.id for e in (*entries, *desk.entries) if e in entries or _is_earlier(e, subjects))
    forget = Forgetting(tuple(ids), traces=tuple(sorted(subjects)))
    return desk.reply(intent, "ack", say("forgotten"), forget=forget)
