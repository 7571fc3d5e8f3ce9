"""Emotion's side of a conversation: the register of each reply, corrections, and "how do I sound?"."""

from max3.actors.emotion import talk
from max3.actors.emotion.manager import Emotion
from max3.actors.emotion.register import INTENT, Register
from max3.actors.emotion.report import Manner
from max3.actors.emotion.shades import CALLS_FOR, SHADES, adjective
from max3.actors.emotion.talk import REPLIES, Correction
from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import HEARD, with_context
from max3.actors.orchestrator.conversation.answering import Answering
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.conversation import Answer, Citation, Kind, UtteranceHeard
from max3.events.emotion import FeelingCorrected, VoiceMeasured
from max3.language.emergency import is_guidance

FELT = "felt"  # in the context of a reply: the ID of the utterance whose feeling it read
LOOK_BACK = 500  # events, for an utterance of the last few minutes
SURE = 0.5  # below this, MAX names no feeling


def _reply(text: str, kind: Kind, verb: str, confidence: float = 1.0) -> Answer:
    return Answer(text=text, kind=kind, intent=f"{INTENT}.{verb}", confidence=confidence)


class Feelings:
    def __init__(self, manager: Manager, answering: Answering) -> None:
        self._manager, self._emotion = manager, peer(manager.runtime, Emotion)
        self._answering = answering

    def respond(self, turn: Turn) -> Outcome | None:
        if turn.last and FELT in turn.last.focus.context and (correction := talk.correction_in(turn.text)):
            return self._corrected(turn, turn.last, correction)
        match talk.question_in(turn.text):
            case "sound":
                return Outcome(self._guess(turn))
            case "unlearn" if ids := tuple(self._emotion.corrections(turn.member)):
                return Outcome(_reply(REPLIES["unlearned"], "ack", "forget"), forget=Forgetting(ids))
            case "unlearn":
                return Outcome(_reply(REPLIES["nothing_learned"], "unknown", "forget", 0))
        return None

    def attuned(self, turn: Turn, outcome: Outcome) -> Outcome:
        if is_guidance(outcome.answer.text):
            return outcome
        if not outcome.answer.intent.startswith(INTENT):
            register = Register(turn, self._manner(turn), self._emotion.heed, self._answering.look_up)
            outcome, is_read = register.fitted(outcome)
            if is_read:
                outcome = outcome._replace(answer=with_context(outcome.answer, {FELT: turn.heard}))
        if turn.prosody and turn.is_logged_in(self._manager.setup.home):
            measured = turn.draft(VoiceMeasured(prosody=turn.prosody), turn.heard)
            return outcome._replace(drafts=(*outcome.drafts, measured))
        return outcome

    def _manner(self, turn: Turn) -> Manner:
        return self._emotion.manner(turn.member, turn.prosody) if turn.prosody and not turn.is_guest else "usual"

    def _said(self, turn: Turn, heard: str | None) -> UtteranceHeard | None:
        """Read back from the log, so that no reply has to hold a copy."""
        log = self._manager.log
        for event in log.events(max(0, log.position() - LOOK_BACK), types=[UtteranceHeard]) if heard else ():
            if event.id == heard and event.owner == turn.member and isinstance(event.payload, UtteranceHeard):
                return event.payload
        return None

    def _corrected(self, turn: Turn, last: Answer, correction: Correction) -> Outcome | None:
        if (
            correction.denied
            and not correction.named
            and (SHADES[correction.denied].valence > 0) != (last.tone == "glad")
        ):
            return None  # "I'm not happy", after sympathy, agrees with it
        heard, shade = last.focus.context[FELT], correction.named or "neutral"
        if not turn.is_logged_in(self._manager.setup.home) or not (said := self._said(turn, heard)):
            return Outcome(_reply(REPLIES["unkept"], "ack", "correct"))
        text = REPLIES["corrected"].format(feeling=adjective(shade)) if correction.named else REPLIES["withdrawn"]
        answer = _reply(text, "ack", "correct").model_copy(
            update={"tone": talk.TONES.get(CALLS_FOR.get(shade, ""), "plain")}
        )
        taught = turn.draft(FeelingCorrected(text=said.text, feeling=shade), heard, turn.heard)
        return Outcome(with_context(answer, {FELT: heard}), (taught,))

    def _guess(self, turn: Turn) -> Answer:
        context = turn.last.focus.context if turn.last else {}
        heard, manner = context.get(FELT) or context.get(HEARD), self._manner(turn)
        voice = [REPLIES[manner]] if manner != "usual" else []
        if not heard or not (said := self._said(turn, heard)):
            text = " ".join([*voice, REPLIES["modest_aloud"]]) if voice else REPLIES["nothing"]
            return _reply(text, "answer" if voice else "unknown", "guess", 0)
        reading = self._emotion.read(said.text, turn.member)
        is_felt = reading.shade != "neutral" and reading.confidence >= SURE
        words = REPLIES["guess"].format(feeling=adjective(reading.shade)) if is_felt else REPLIES["flat"]
        text = " ".join([words, *voice, REPLIES["modest_aloud" if turn.prosody else "modest"]])
        source = Citation(source=REPLIES["source"], retrieved_at=said.at, event_id=heard)
        update = {"sources": (source,), "tone": "glad" if is_felt and reading.label == "joy" else "plain"}
        return with_context(
            _reply(text, "answer", "guess", reading.confidence).model_copy(update=update), {FELT: heard}
        )
