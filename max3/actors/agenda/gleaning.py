"""A turn that fits no template and that nothing else could answer, read by its keywords.

Such a reading may be wrong, so it changes nothing without asking first.
"""

from max3.actors.agenda import wording
from max3.actors.agenda.choosing import NOUNS, Target, matching, target_of
from max3.actors.agenda.desk import ASKED, Desk
from max3.actors.agenda.hearing import WORDS, Heard
from max3.actors.agenda.telling import ASKING, on_day, told
from max3.actors.agenda.wishes import wish_of
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.language.patterns import Match
from max3.language.words import terms

LONGEST = 32  # words: among more, a keyword says little
_NO_NAME = ASKING | frozenset(terms(tuple(WORDS["occasions"] | WORDS["about_plans"])))


def glean(desk: Desk, heard: Heard, *, is_question: bool) -> Outcome | None:
    if len(heard.tokens) > LONGEST:
        return None
    noun = next((word for word in heard.words if NOUNS.get(word) in ("timer", "alarm")), "reminder")
    for match in heard.readings("gleanings"):
        action, *flags = match.name.split(".")
        lacks_time = "timed" in flags and not (heard.times or heard.lengths)
        if lacks_time or ("told" if is_question else "asked") in flags:
            continue
        match action:
            case "other":
                return None
            case "cancel":
                return _cancel(desk, heard, match, NOUNS[noun])
            case "set":
                return _set(desk, heard, match, NOUNS[noun])
            case _ if "known" in flags:
                target = _target(heard, match, "reminder")
                if target.terms and (found := matching(desk, target, desk.open)):
                    return told(desk, "reminder.when", found)
            case _:
                return _tell(desk, heard, NOUNS[noun])
    return None


def _target(heard: Heard, match: Match | None, kind: str) -> Target:
    target = target_of(heard, match, heard.times)
    return target._replace(kind=kind, terms=target.terms - _NO_NAME)


def _tell(desk: Desk, heard: Heard, kind: str) -> Outcome:
    target = _target(heard, None, kind)
    if not target.terms:
        return on_day(desk, heard, None if kind == "reminder" else kind)
    if found := matching(desk, target, desk.open):
        return told(desk, f"{kind}.when", found)
    return desk.reply(f"{kind}.when", "unknown", say("not_down"))


def _cancel(desk: Desk, heard: Heard, match: Match, kind: str) -> Outcome:
    found = matching(desk, _target(heard, match, kind), desk.open)
    if not found:
        return desk.reply(
            f"{kind}.cancel", "unknown", say("no_occasion" if kind == "reminder" else "no_such", kind=kind)
        )
    text = say("ask_cancel", names=wording.names(found, desk.turn.now, "and"))
    return desk.reply(f"{kind}.cancel", "question", text, found, asked={ASKED: "ask_cancel"})


def _set(desk: Desk, heard: Heard, match: Match, kind: str) -> Outcome:
    wish = wish_of(heard, match, "event" if kind == "reminder" else kind)
    if kind != "reminder":
        wish = wish._replace(subject="", link="")
    asked = {ASKED: "ask_set", **wish._asdict()}
    return desk.reply(f"{kind}.set", "question", say(f"ask_set_{kind}"), asked=asked)
