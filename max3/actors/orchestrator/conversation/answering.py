"""Answer a question from the asker's memory, from the world, or from both."""

from max3.actors.agenda.manager import Agenda
from max3.actors.knowledge.answering.question import asks_for_a_meaning
from max3.actors.knowledge.answering.reply import GUESSED, OBSCURE, PLACE
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.memory.facts import Bridge, Found, with_context
from max3.actors.memory.manager import Memory
from max3.actors.skills.reckoning import reckon
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Focus, Kind
from max3.language.phrasing import TALK
from max3.language.words import CLASS, Words, trimmed, words_of

# The household's own Florence or Marek comes before the gazetteer's, so these are said after what memory has.
ALSO_PERSONAL = ("description", "where", "definition")
PERSONAL = CLASS.possessives | {"i", "im", "ive", "we"}
GENERAL = {"a", "an", "mean", "means", "meaning", "define", "definition"}  # "what is a cat" is not about mine


def say(phrase: str, kind: Kind, intent: str | None = None, focus: Focus | None = None) -> Answer:
    return Answer(
        text=TALK[phrase], kind=kind, intent=intent or phrase, confidence=float(kind == "ack"), focus=focus or Focus()
    )


def joined(first: Answer, main: Answer, between: str = " ") -> Answer:
    """`main`, with `first` said before it."""
    both = {"text": first.text + between + main.text, "sources": first.sources + main.sources}
    return main.model_copy(update=both | {"chain": first.chain + main.chain})


def _together(own: Answer, world: Answer | None, words: Words) -> Answer:
    if not world or world.kind != "answer":
        return own
    is_both = world.intent in ALSO_PERSONAL and GENERAL.isdisjoint(words)
    return joined(own, world, TALK["also"]).model_copy(update={"focus": own.focus}) if is_both else world


class Answering:
    def __init__(self, runtime: Runtime) -> None:
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._agenda = peer(runtime, Agenda)

    def answer(self, turn: Turn, is_unclear: bool = False) -> Answer:
        """From memory, the world or both. Failing that, from a message that the speaker was left."""
        words = trimmed(words_of(turn.text))
        own, bridge, is_familiar = Found(say("unknown", "unknown")) if turn.is_guest else self._memory.answer(turn)
        if bridge and (beyond := self._cross(turn, bridge)):
            return with_context(beyond, own.focus.context)
        is_personal = not PERSONAL.isdisjoint(words[1:]) or words[:1] == ("my",)
        if own.kind != "unknown" and not (is_unclear and own.intent == "nearest"):
            is_enough = is_personal or self._is_of_their_people(turn, words)
            return own if is_enough else _together(own, self._world(turn, is_familiar, own), words)
        is_own = is_personal and "the" not in words  # "my passport" is not the one in Ben's message
        if found := self._world(turn, is_familiar, own) or (None if is_own else self._agenda.from_messages(turn)):
            return found
        if asks_for_a_meaning(turn.text) and not is_familiar:
            return say("no_word", "unknown", "definition")
        return say("unknown" if CLASS.possessives.isdisjoint(words) else "never_told", "unknown", "unknown", own.focus)

    def look_up(self, turn: Turn) -> Answer:
        """For a question that has not been offered to the parts, and so may be a sum or a date."""
        return reckon(turn) or self.answer(turn)

    def _is_of_their_people(self, turn: Turn, words: Words) -> bool:
        """Whoever asks who April is, and has a sister April, wants no month. A full name may still be a famous one."""
        if CLASS.who.isdisjoint(words):
            return False
        name = [word for word in words if word not in CLASS.who | CLASS.asking_who]
        return len(name) == 1 and self._memory.namesake(turn, name[0]) is not None

    def _world(self, turn: Turn, is_familiar: bool, own: Answer) -> Answer | None:
        focus = turn.topic.focus.model_copy(update={"offer": None}) if turn.topic else Focus()
        world = self._knowledge.answer(turn.text, focus, turn.at, turn.is_aloud)
        context = world.focus.context if world else {}
        is_well_known = PLACE in context and OBSCURE not in context
        if is_familiar and world and world.intent != "description" and GUESSED in context and not is_well_known:
            return None  # the household's own Perrin is no misspelling of Berlin
        return self._beside_a_namesake(turn, world, own) if world and world.intent in ALSO_PERSONAL else world

    def _beside_a_namesake(self, turn: Turn, world: Answer, own: Answer) -> Answer | None:
        """A cousin called Raj hides Rājkot. A niece called Paris can't hide Paris, so both readings are answered."""
        name = world.focus.context.get(PLACE)
        if not name or turn.is_guest or not (person := self._memory.namesake(turn, name)):
            return world
        if OBSCURE in world.focus.context:
            return None
        return joined(person, world, TALK["namesake"]) if (world.intent, own.kind) == ("where", "unknown") else world

    def _cross(self, turn: Turn, bridge: Bridge) -> Answer | None:
        for question in bridge.questions:
            found = reckon(turn._replace(text=question)) or self._knowledge.answer(question, Focus(), turn.at)
            if found and found.kind == "answer":
                both = {"confidence": min(found.confidence, bridge.known.confidence)}
                return joined(bridge.known, found).model_copy(update=both)
        return None
