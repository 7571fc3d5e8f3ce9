"""Several timers, alarms or reminders in one sentence, each with a time of its own."""

from collections.abc import Iterator

from max3.actors.agenda.desk import Desk
from max3.actors.agenda.hearing import WORDS, Heard
from max3.actors.agenda.setting import fulfil
from max3.actors.agenda.wishes import Wish, read_again, wish_of
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.language import lexicon
from max3.language.clauses.tokens import OPENS_A_NOUN

KINDS = ("timer", "alarm", "reminder")
UNLIKELY = ("message", "edit.snooze")  # readings that need a member, or something that has just rung
MOST_TIMES = 6  # in a sentence that is taken apart: every way to cut it is tried


def set_several(desk: Desk, heard: Heard) -> Outcome | None:
    """All that can be set are, and the first that can't is asked about."""
    if heard.members or WORDS["ours"].isdisjoint(heard.all_words):
        return None
    heard = _one_by_one(heard) or heard
    if not 1 < len(heard.times) + len(heard.lengths) <= MOST_TIMES:
        return None
    if not (wishes := _several(heard, None, MOST_TIMES)):
        return None
    outcomes = [fulfil(desk, wish) for wish in wishes]
    done = [outcome for outcome in outcomes if outcome.drafts]
    undone = [outcome.answer for outcome in outcomes if not outcome.drafts]
    texts = [outcome.answer.text for outcome in done]
    texts += [say("partly_set", count=len(done), total=len(wishes)), undone[0].text] if undone else []
    answer = (undone[0] if undone else done[0].answer).model_copy(update={"text": " ".join(texts)})
    return Outcome(answer, tuple(draft for outcome in done for draft in outcome.drafts))


def _one_by_one(heard: Heard) -> Heard | None:
    """As "set timers for 5 and 10 minutes" would be said in full."""
    words = [token.word for token in heard.tokens]
    at = next((n for n, word in enumerate(words[:3]) if word in ("timers", "alarms")), 0)
    if not at or words[0] not in WORDS["setting"]:
        return None
    parts: list[list[str]] = [[]]
    for token in heard.tokens[at + 1 :]:
        parts[-1] += [token.word] * (token.word not in WORDS["joining"])
        parts += [[]] * (token.pauses or token.word in WORDS["joining"])
    unit = [words[length.places[-1]] for length in heard.lengths[-1:]]
    values = [part[part.index("for") + 1 :] if "for" in part[:3] else part for part in parts if part]
    if len(values) < 2 or not all(value and value[0][0].isdigit() for value in values):
        return None
    each = (" ".join(value + unit * (len(value) == 1)) for value in values)
    return Heard(" and ".join(f"set a {words[at][:-1]} for {value}" for value in each), {})


def _several(heard: Heard, last: Wish | None, most: int) -> list[Wish]:
    """Cut at the first "and" or comma that has a whole request on each side."""
    for head, tail in _cuts(heard) if most > 1 else ():
        if first := _wish(head, last):
            if rest := _several(tail, first, most - 1):
                return [first, *rest]
            if second := _wish(tail, first):
                return [first, second]
    return []


def _cuts(heard: Heard) -> Iterator[tuple[Heard, Heard]]:
    words = [token.word for token in heard.tokens]
    timed = [time.places for time in heard.times] + [length.places for length in heard.lengths]
    for n in range(1, len(words)):
        is_joint = words[n - 1] not in WORDS["joining"] and (words[n] in WORDS["joining"] or heard.tokens[n - 1].pauses)
        is_between = any(places[-1] < n for places in timed) and any(places[0] >= n for places in timed)
        if is_joint and is_between and not any(places[0] < n <= places[-1] for places in timed):
            start = next(m for m in range(n, len(words) + 1) if m == len(words) or words[m] not in WORDS["joining"])
            yield Heard(heard.said(range(n)), {}), Heard(heard.said(range(start, len(words))), {})


def _wish(heard: Heard, last: Wish | None) -> Wish | None:
    if last and not WORDS["retracting"].isdisjoint(heard.words[:2]):  # "for ten minutes, no, for five minutes"
        return None
    for whole in (heard, *(_completed(heard, last) if last else ())):
        match = next((match for match in whole.readings() if not match.name.startswith(UNLIKELY)), None)
        kind, _, action = match.name.partition(".") if match else ("", "", "")
        is_named = not last or not WORDS["ours"].isdisjoint(whole.all_words)
        if match and kind in KINDS and action.startswith("set") and is_named:
            wish = wish_of(whole, match, kind)
            if wish.when and (wish.subject or kind != "reminder"):
                return _on_the_same_day(wish, last) if last else wish
    return None


def _completed(heard: Heard, last: Wish) -> Iterator[Heard]:
    """With the words that it leaves to the request before it: "another for ten minutes", "to call Jo at 5"."""
    if not WORDS["ours"].isdisjoint(heard.all_words):
        yield Heard(f"set {heard.text}", {})
        return
    words = [token.word for token in heard.tokens]
    rest = heard.said([n for n in range(len(words)) if not WORDS["another"].issuperset(words[: n + 1])])
    is_marked = rest != heard.said(range(len(words)))
    if last.kind == "timer" or (is_marked and last.kind == "alarm"):
        yield Heard(f"set a {last.kind} {rest}", {})
    elif last.kind == "reminder" and (is_marked or not WORDS["linking"].isdisjoint(heard.words[:1])):
        yield Heard(f"remind me {rest}", {})
    elif last.link == "to" and _is_another_task(heard, last):
        yield Heard(f"remind me to {rest}", {})


def _is_another_task(heard: Heard, last: Wish) -> bool:
    """Not in "to call Jo at 5 and say that dinner is at 7", nor in "tomorrow to buy bread and milk at 5"."""
    is_own_time = any(time.lead not in WORDS["of_the_task"] and not time.is_loose for time in heard.times)
    is_one_time = any(read_again(last.when).joined(time.mention) for time in heard.times)
    first, second, *_ = (*heard.words, "", "")
    is_a_task = lexicon.is_at_times(first, "verb") or (lexicon.senses(first, "verb") and second in OPENS_A_NOUN)
    return is_own_time and bool(is_a_task) and not is_one_time and WORDS["same_task"].isdisjoint(heard.words)


def _on_the_same_day(wish: Wish, last: Wish) -> Wish:
    """In "tomorrow at 9 to call Jo and at 5 to pack", both are tomorrow."""
    before, own = read_again(last.when.split("|")[0]), read_again(wish.when)
    days = [piece for piece in (before.day, before.repeat) if piece and piece.name != "shift"]
    if not days or own.is_dated or own.repeat or wish.kind == "timer" or "|" in last.when + wish.when:
        return wish
    pieces = [piece for piece in last.when.split(", ") if not (read_again(piece).clock or read_again(piece).part)]
    return wish._replace(when=", ".join([*pieces, wish.when]), until=last.until)
