"""What a speaker meant, where a transcript spells it otherwise. It reads only what they may see, and keeps nothing."""

from max3.actors.agenda.manager import Agenda
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.memory.manager import Memory
from max3.actors.turn import Turn
from max3.events.conversation import Focus
from max3.language.soundalikes import as_goods, respelt, telling_words
from max3.language.transcripts import as_typed, may_be_guessed

MOST_MEMBERS, MOST_NAMES, MOST_WORDS = 10, 15, 10  # as hints: a longer prompt is slower, and each counts for less
FROM_AGENDA = 20  # texts of each kind


class Mishearing:
    def __init__(self, runtime: Runtime) -> None:
        self._memory, self._agenda = peer(runtime, Memory), peer(runtime, Agenda)
        self._knowledge = peer(runtime, Knowledge)

    def hints(self, member: str | None, names: dict[str, str]) -> list[str]:
        """Words to bias a transcription with. Until the speaker is known, they are only the members' names."""
        own, words = telling_words(self._familiar(member, names, "") if member else [])
        members = [name.title() for name in names.values()][-MOST_MEMBERS:]
        return list(dict.fromkeys([*members, *own[:MOST_NAMES], *words[:MOST_WORDS]]))

    def meant(self, turn: Turn) -> str:
        text = as_typed(turn.text)
        if turn.is_guest:
            return text
        familiar = [*(f"to {name.title()}" for name in turn.names.values())]
        familiar += self._familiar(turn.member, turn.names, text)
        text = as_goods(respelt(text, familiar), familiar)
        guess = respelt(text, familiar, loosely=True) if may_be_guessed(text) else text
        return text if guess == text or self._is_worldly(text, turn) else guess

    def _familiar(self, member: str, names: dict[str, str], heard: str) -> list[str]:
        """Turn about, so that neither kind crowds the other out of the hints."""
        kinds = self._memory.familiar(member, names, heard), self._agenda.familiar(member, FROM_AGENDA)
        return [text for _, text in sorted((pair for texts in kinds for pair in enumerate(texts)), key=lambda p: p[0])]

    def _is_worldly(self, question: str, turn: Turn) -> bool:
        """The population of Tartu is not that of my friend Tarto. "Who is Tartu?" is another matter."""
        found = self._knowledge.answer(question, Focus(), turn.at)
        return found is not None and found.kind == "answer" and found.intent != "description"
