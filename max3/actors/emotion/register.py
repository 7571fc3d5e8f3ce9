"""Fit a reply to how its speaker feels. It only ever adds an opening, unless there was nothing else to say."""

import re
from collections.abc import Callable

from max3.actors.emotion import talk
from max3.actors.emotion.report import Impression, Manner
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer
from max3.events.emotion import Tone
from max3.language.clauses.moods import mood

Heed = Callable[[str], Impression]

INTENT = "feeling"
TOLD = ("statement", "musing", "guest")  # intents: the speaker was telling MAX something
AT_A_LOSS = ("unknown", "unclear", "noted", "order", "nearest")
MOODS = ("low", "tired", "frustration")  # occasions that need hold no news
SURE_OF_PREFACE = 0.8  # words before a question or a command must be plainly felt
ACHIEVED = ("pride", "excitement")  # shades that call for congratulations, and not only gladness
BY_VOICE: dict[Manner, Tone] = {"usual": "plain", "heated": "calm", "subdued": "gentle"}
_PREFACE = re.compile(r"(.+?)(?:[,.!;]| so| and) +(?=\S)", re.DOTALL)


def attuned(turn: Turn, outcome: Outcome, heed: Heed, manner: Manner) -> tuple[Outcome, bool]:
    """And whether its words now show that a feeling was read."""
    answer = outcome.answer
    is_open = answer.intent in (*TOLD, *AT_A_LOSS)
    if is_open and (occasion := talk.bare_feeling(turn.text)):
        felt = heed(turn.text)
        if occasion == "plain" and manner == "subdued":
            return _comfort(turn, "subdued", manner), True
        if occasion != "plain" or felt.reading.corrected:
            return _comfort(turn, felt.occasion if felt.reading.corrected else occasion, manner), True
        return _comfort(turn, occasion, manner), False
    is_told = answer.intent in TOLD or (is_open and mood(turn.text).name in ("unclear", "noted"))
    text = turn.text if is_told else _preface(turn.text)
    if text and (manner != "usual" or talk.may_be_felt(text)) and (felt := heed(text)).occasion != "plain":
        if is_told and answer.intent in AT_A_LOSS and (felt.occasion in MOODS or answer.intent == "noted"):
            return _comfort(turn, felt.occasion, manner), True
        if is_told or (felt.sureness >= SURE_OF_PREFACE and felt.occasion not in MOODS):
            return outcome._replace(answer=_opened(turn, answer, felt)), True
        if felt.occasion in MOODS:  # someone cross or weary who asks for a thing wants the thing
            return outcome._replace(answer=answer.model_copy(update={"tone": talk.TONES[felt.occasion]})), False
    return outcome._replace(answer=answer.model_copy(update={"tone": BY_VOICE[manner]})), False


def _preface(text: str) -> str | None:
    """The news in "my cat died, what should I do?"."""
    found = _PREFACE.match(text)
    is_news = found and talk.is_own(found[1]) and talk.may_be_felt(found[1]) and mood(found[1]).name == "statement"
    return found[1] if found and is_news else None


def _voiced(occasion: str, manner: Manner) -> str:
    return "quiet_good" if occasion == "good" and manner == "subdued" else occasion


def _comfort(turn: Turn, occasion: str, manner: Manner) -> Outcome:
    """A passing feeling is no fact about someone, so nothing is kept."""
    occasion = _voiced(occasion, manner)
    text, tone = talk.worded("comforts", occasion, turn), talk.TONES.get(occasion, BY_VOICE[manner])
    return Outcome(Answer(text=text, kind="ack", intent=INTENT, confidence=1.0, tone=tone))


def _opened(turn: Turn, answer: Answer, felt: Impression) -> Answer:
    occasion = _voiced(felt.occasion, felt.manner)
    occasion = "achieved" if occasion == "good" and felt.reading.shade in ACHIEVED else occasion
    opener = talk.worded("openers", occasion, turn)
    return answer.model_copy(update={"text": f"{opener} {answer.text}", "tone": talk.TONES[occasion]})
