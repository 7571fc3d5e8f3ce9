"""Fit a reply to how its speaker feels. It only ever adds an opening, unless MAX had nothing else to say."""

from collections.abc import Callable
from typing import NamedTuple

from max3.actors.emotion import talk
from max3.actors.emotion.report import Impression, Manner
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer
from max3.events.emotion import Prosody, Tone
from max3.language.clauses.moods import mood
from max3.language.phrasing import TALK

INTENT = "feeling"
TOLD = ("statement", "musing", "guest")  # intents: the speaker was telling MAX something
AT_A_LOSS = ("unknown", "unclear", "noted", "order", "nearest")
MOODS = ("low", "lonely", "tired", "bored", "frustration", "complaint")  # occasions that need hold no news
SURE_OF_PREFACE = 0.7  # words before a question or a command must be plainly felt
BY_VOICE: dict[Manner, Tone] = {"usual": "plain", "heated": "calm", "subdued": "gentle"}


class Fitted(NamedTuple):
    outcome: Outcome
    is_read: bool = True  # its words show that a feeling was read, which the speaker may then correct


def _changed(outcome: Outcome, **fields: str) -> Outcome:
    return outcome._replace(answer=outcome.answer.model_copy(update=fields))


class Register(NamedTuple):
    turn: Turn
    manner: Manner
    heed: Callable[[str, str, Prosody | None], Impression]
    look_up: Callable[[Turn], Answer]

    def fitted(self, outcome: Outcome) -> Fitted:
        text, intent = self.turn.text, outcome.answer.intent
        if intent in (*TOLD, *AT_A_LOSS) and (occasion := talk.bare_feeling(talk.unframed(text))):
            found = self._bare(occasion)
        elif intent in TOLD or (intent in AT_A_LOSS and self._is_telling()):
            found = self._told(outcome)
        else:
            found = self._asked(outcome)
        return found or Fitted(_changed(outcome, tone=BY_VOICE[self.manner]), False)

    def _is_telling(self) -> bool:
        """As "sad songs" and "flu symptoms" are not."""
        text = self.turn.text
        if (news := talk.unframed(text)) != text and "?" not in text and mood(news).name == "statement":
            return True
        return talk.is_own(text) and (talk.is_confided(text) or mood(text).name in ("unclear", "noted"))

    def _felt(self, text: str) -> Impression:
        return self.heed(text, self.turn.member, self.turn.prosody)

    def _bare(self, occasion: str) -> Fitted | None:
        if (felt := self._felt(self.turn.text)).reading.corrected:
            return self._comfort(felt.occasion)
        return self._comfort("subdued" if (occasion, self.manner) == ("plain", "subdued") else occasion)

    def _told(self, outcome: Outcome) -> Fitted | None:
        if self.manner == "usual" and not talk.may_be_felt(self.turn.text):
            return None
        if (occasion := self._felt(self.turn.text).occasion) == "plain":
            return None
        answer = outcome.answer
        # News is worth the offer to keep it, and someone in trouble must still hear that MAX can't help.
        is_offer = answer.intent == "unclear" and (occasion not in MOODS or answer.text == TALK["need"])
        return self._opened(outcome, occasion) if answer.intent in TOLD or is_offer else self._comfort(occasion)

    def _asked(self, outcome: Outcome) -> Fitted | None:
        """A question or a command. Only the words that come before it can show a feeling."""
        news = talk.unframed(self.turn.text)
        if rest := talk.after_outburst(self.turn.text):
            occasion = "frustration"
        elif (parts := talk.prefaced(news)) and (occasion := self._of_preface(parts[0])) != "plain":
            rest = parts[1]
        else:
            return None
        if outcome.answer.intent == "unknown" and talk.asks_for_advice(rest):
            return self._opened(_changed(Outcome(outcome.answer), text=talk.REPLIES["no_advice"]), occasion)
        is_unmet = outcome.answer.intent in AT_A_LOSS and mood(rest).name == "question"
        if is_unmet and (found := self.look_up(self.turn._replace(text=rest))).kind == "answer":
            outcome = Outcome(found)  # the feeling had hidden the question
        if occasion in MOODS:  # someone cross or weary who asks for a thing wants the thing
            return Fitted(_changed(outcome, tone=talk.TONES.get(occasion, "plain")), False)
        return self._opened(outcome, occasion)

    def _of_preface(self, text: str) -> str:
        if occasion := talk.bare_feeling(text):
            return occasion
        if not talk.is_own(text) or mood(text).name != "statement":
            return "plain"
        return felt.occasion if (felt := self._felt(text)).sureness >= SURE_OF_PREFACE else "plain"

    def _voiced(self, occasion: str) -> str:
        return "quiet_good" if occasion in ("good", "eager", "relief") and self.manner == "subdued" else occasion

    def _comfort(self, occasion: str) -> Fitted:
        """A passing feeling is no fact about someone, so nothing is kept."""
        occasion = self._voiced(occasion)
        text, tone = talk.worded("comforts", occasion, self.turn), talk.TONES.get(occasion, BY_VOICE[self.manner])
        answer = Answer(text=text, kind="ack", intent=INTENT, confidence=1.0, tone=tone)
        return Fitted(Outcome(answer), occasion != "plain")

    def _opened(self, outcome: Outcome, occasion: str) -> Fitted:
        occasion = self._voiced(occasion)
        occasion = "achieved" if occasion == "good" and talk.is_feat(self.turn.text) else occasion
        opener = talk.worded("openers", occasion, self.turn)
        return Fitted(_changed(outcome, text=f"{opener} {outcome.answer.text}", tone=talk.TONES[occasion]))
