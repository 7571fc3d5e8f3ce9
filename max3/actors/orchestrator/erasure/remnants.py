"""A member's words that MAX holds though they are no memory. A request to forget must find them too."""

from max3.actors.memory.facts.requests.forgetting import is_unkept
from max3.actors.reports import Held
from max3.events.conversation import ReplyGiven, UtteranceHeard
from max3.events.emotion import FeelingCorrected
from max3.events.morality import ActionSubmitted, Ruling
from max3.events.reflection import LessonLearned
from max3.storage.log.reader import LogReader


def remnants(log: LogReader, member: str) -> list[Held]:
    found, heard = [], {}
    for event in log.events(types=[UtteranceHeard, ReplyGiven, FeelingCorrected, ActionSubmitted, LessonLearned]):
        match event.payload if event.owner == member else None:
            case UtteranceHeard(text=text):
                heard[event.id] = Held(id=event.id, kind="words", text=text, time=event.time)
            case ReplyGiven(answer=answer) if is_unkept(answer) and event.causation_id in heard:
                found.append(heard[event.causation_id])
            case FeelingCorrected(text=text) | ActionSubmitted(ruling=Ruling(action=text)) | LessonLearned(about=text):
                found.append(Held(id=event.id, kind="words", text=text, time=event.time))
    return found
