"""Which manager a turn belongs to."""

from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.memory.manager import Memory
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer, Focus, Kind
from max3.events.memory import StatementKept
from max3.language.acts import Act, act_of
from max3.language.phrasing import TALK
from max3.language.words import CLASS, trimmed, words_of

# The household's own Florence or Marek comes before the gazetteer's, so memory is asked about these too.
ALSO_PERSONAL = ("description", "where")
SMALL_TALK = ("thanks", "noted", "doubt", "yes", "silence", "provenance")  # these don't end a topic


def say(phrase: str, kind: Kind, intent: str | None = None, focus: Focus | None = None) -> Answer:
    return Answer(
        text=TALK[phrase], kind=kind, intent=intent or phrase, confidence=float(kind == "ack"), focus=focus or Focus()
    )


class Dialogue:
    def __init__(self, runtime: Runtime) -> None:
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)

    def respond(self, turn: Turn) -> Outcome:
        act = act_of(turn.text)
        if act.name == "yes" and turn.last and turn.last.focus.offer:
            act = Act("statement", turn.last.focus.offer)
        if act.statement:
            kept = turn.draft(StatementKept(text=act.statement, at=turn.at, zone=turn.zone))
            if objection := self._knowledge.objection(act.statement, turn.at):
                text = f"I'll remember that you said so, but my sources disagree. {objection.text}"
                return Outcome(
                    objection.model_copy(update={"text": text, "kind": "ack", "intent": "statement"}), (kept,)
                )
            return Outcome(say("kept", "ack", "statement"), (kept,))
        return Outcome(self._reply(turn, act))

    def _reply(self, turn: Turn, act: Act) -> Answer:
        last = turn.topic
        match act.name:
            case "question" | "unclear":
                if answer := self._answer(turn):
                    return answer
                words = trimmed(words_of(turn.text))
                if act.name == "unclear" and len(words) > 1 and words[0] not in ("and", "no"):
                    return say("unclear", "question", focus=Focus(offer=turn.text.strip()))
                return say("never_told" if CLASS.possessives.intersection(words) else "unknown", "unknown", "unknown")
            case "order":
                found = self._knowledge.answer(turn.text, Focus(), turn.at)  # "find the capital of Peru" is no action
                is_lookup = found and found.kind == "answer" and found.intent != "description"
                return found if found and is_lookup else say("order", "refusal")
            case "provenance":
                if not last or not last.chain:
                    return say("no_sources", "unknown", act.name)
                return last.model_copy(update={"text": " ".join(last.chain), "kind": "answer", "intent": act.name})
            case "memories":
                return self._memory.overview(turn.member, turn.tzinfo) or say("no_memories", "unknown", act.name)
            case _:
                return say(act.name, "question" if act.name == "silence" else "ack")

    def _answer(self, turn: Turn) -> Answer | None:
        focus = turn.topic.focus.model_copy(update={"offer": None}) if turn.topic else Focus()
        world = self._knowledge.answer(turn.text, focus, turn.at)
        is_general = not {"a", "an"}.isdisjoint(words_of(turn.text))  # "what is a cat" is not about mine
        if world and world.kind != "unknown" and (world.intent not in ALSO_PERSONAL or is_general):
            return world
        own = self._memory.answer(turn.member, turn.text, turn.tzinfo)
        if not (own and world and world.kind == "answer"):
            return own or world
        joined = {"text": f"{own.text} From my other sources: {world.text}", "sources": own.sources + world.sources}
        return world.model_copy(update=joined | {"chain": own.chain + world.chain})
