"""Answer a question about MAX's state, journal or dreams, with what the reflection manager reports."""

from datetime import UTC, date, datetime, time, timedelta

from max3.actors.reflection.report import GAUGES, Dreams, Journal, State
from max3.actors.reflection.wording import DATA, REPLIES, of_dream, of_gauge, of_rest, of_state, on_day
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Citation
from max3.language.times.moments import find_when

MOST_DAYS = 3  # as many as one can listen to
Span = tuple[date, date]  # the first day and the last
ALWAYS = date.min, date.max


def say(intent: str, *sentences: str, chain: tuple[str, ...] = ()) -> Answer:
    return Answer(text=" ".join(filter(None, sentences)), kind="answer", intent=intent, confidence=1.0, chain=chain)


def state_told(turn: Turn, asked: str, state: State) -> Answer:
    gauges = {name: getattr(state, name) for name in GAUGES}
    if asked in gauges:
        sentences = [of_gauge(asked, gauges[asked]), REPLIES["not_felt"] * (gauges[asked].value is not None)]
    else:
        sentences = (
            [REPLIES["feelings"], of_gauge("energy", state.energy)] if asked == "feelings" else [of_state(gauges)]
        )
    return say("state", *sentences, of_rest(state, turn.now), chain=(REPLIES["state_chain"],))


def span_in(words: str, now: datetime) -> Span | None:
    """None unless the words name a time and nothing more, as "what did you do with my keys" doesn't."""
    words = words.lower().removesuffix("'s").removesuffix("’s")
    if not words or words in DATA["recently"]:
        return ALWAYS
    if words in DATA["all_day"]:
        return now.date(), now.date()
    if not (when := find_when(words, now, "past")) or (words[: when.span[0]] + words[when.span[1] :]).strip():
        return None
    return when.start.date(), (when.end - timedelta(microseconds=1)).date()


def journal_told(turn: Turn, journal: Journal, span: Span) -> Answer:
    today, (first, last) = turn.now.date(), span
    found = [entry for entry in journal.entries if first <= entry.day <= last][-1 if span == ALWAYS else -MOST_DAYS :]
    if not found and not journal.enabled:
        return say("journal", REPLIES["journal_off"])
    if not found:
        when = f"for {on_day(first, today).removeprefix('on ')}" if first == last else "for those days"
        return say("journal", REPLIES["no_entries"] if span == ALWAYS else REPLIES["no_entry"].format(when=when))
    sentences = (
        REPLIES["so_far" if entry.day == today else "entry"].format(when=on_day(entry.day, today), text=entry.text)
        for entry in found
    )
    sources = tuple(
        Citation(source="my journal", retrieved_at=datetime.combine(entry.day, time(), UTC), event_id=entry.event_id)
        for entry in found
        if entry.event_id
    )
    return say("journal", *sentences, chain=(REPLIES["journal_chain"],)).model_copy(update={"sources": sources})


def dreams_told(turn: Turn, found: Dreams) -> Answer:
    """The last night's. It has no sources and no focus, so that nothing can lean on it."""
    if not found.dreams:
        return say("dreams", found.detail)
    night = [dream for dream in found.dreams if dream.seed == found.dreams[-1].seed]
    opening = REPLIES["dreamt"].format(when=on_day(night[0].time.astimezone(turn.tzinfo).date(), turn.now.date()))
    answer = say("dreams", opening, *map(of_dream, night), chain=(REPLIES["dream_chain"],))
    return answer.model_copy(update={"confidence": max(dream.confidence for dream in night)})
