"""Bring a member's lessons to bear on an answer. None changes a fact: it adds a note, or asks what was meant."""

from collections.abc import Callable

from max3.actors.memory.facts.wording import with_context
from max3.actors.reflection.lessons import WORDS, Learnt, key_of, phrase_for
from max3.actors.skills.lessons.correcting import KEY, TAKEN, naming, question_of
from max3.actors.turn import Turn
from max3.events.cognition import VERDICT
from max3.events.conversation import Answer
from max3.language.topics import gist

LookUp = Callable[[str], Answer | None]


def heeded(turn: Turn, answer: Answer, lessons: tuple[Learnt, ...], look_up: LookUp) -> Answer:
    latest_first, notes = lessons[::-1], []
    if reading := next((each for each in latest_first if _is_about(each, answer)), None):
        if reading.said.kind == "misread":
            notes.append(reading)
        elif other := _as_meant(reading, answer, look_up):
            answer = with_context(other, {TAKEN: reading.id})
            notes.append(reading)
    key, times = key_of(answer), {source.retrieved_at for source in answer.sources}
    for lesson in latest_first:
        is_its_fact = lesson.said.kind in ("corrected", "slip") and answer.intent == "recall" and lesson.logged in times
        if is_its_fact or (lesson.said.kind, lesson.said.key) == ("disputed", key):
            notes.append(lesson)
            break
    for lesson in notes:
        answer = _noted(turn, answer, lesson)
    return with_context(answer, {KEY: key}) if notes else answer


def _is_about(lesson: Learnt, answer: Answer) -> bool:
    said, focus = lesson.said, answer.focus
    if said.kind not in ("meant", "misread") or not (asked := question_of(answer)):
        return False
    if said.mistaken:
        return said.mistaken == naming(focus)
    return said.key == gist(asked)


def _as_meant(lesson: Learnt, answer: Answer, look_up: LookUp) -> Answer | None:
    said, around = lesson.said, answer.focus.around
    if VERDICT in answer.focus.context:  # a claim is as true for one member as for another
        return None
    if said.instead and around:
        if said.instead.entity in answer.focus.subjects:  # a later correction went back to the usual reading
            return None
        found = look_up(f"{around[0]} {said.instead.words} {around[1]}".strip())
        is_meant = found and found.focus.subjects[:1] == (said.instead.entity,)
    else:
        is_meant = found = look_up(said.meant)
    return found if found and is_meant and found.kind == "answer" and VERDICT not in found.focus.context else None


def _noted(turn: Turn, answer: Answer, lesson: Learnt) -> Answer:
    said, phrase = lesson.said, phrase_for(lesson.said)
    fields = {"when": lesson.when(turn.now), "meant": said.instead.words.title() if said.instead else said.meant}
    return answer.model_copy(
        update={
            "text": f"{answer.text} {WORDS['notes'][phrase].format(**fields)}".strip(),
            "chain": (*answer.chain, WORDS["evidence"].format(**fields)),
            "sources": (*answer.sources, lesson.citation),  # so that the reply is erased with it
        }
    )
