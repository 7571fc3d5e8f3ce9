"""Morality's side of a conversation: which turns are dilemmas, and what may follow one."""

from max3.actors.manager import Manager, peer
from max3.actors.memory.facts import HEARD
from max3.actors.memory.manager import Memory
from max3.actors.morality.framing import TEMPLATES, Framed, framed, is_only_quoted, signs_in
from max3.actors.morality.manager import Morality
from max3.actors.morality.report import Move, Weighed
from max3.actors.morality.themes import has_a_cue
from max3.actors.morality.wording import REPLIES, UNCHECKED, WRITTEN, argued, in_full, recited, told, voiced
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer, Citation, Focus
from max3.language.clauses.moods import mood
from max3.language.emergency import GUIDANCE, IN_PASSING, is_a_debate
from max3.language.templates import Said
from max3.language.words import CLASS

INTENT = "morality"
DILEMMA = "dilemma"  # in the context of a reply: what it weighed
CONFIDENCE = 0.7  # the views are attributed, but a model summarised them
OWN = CLASS.speaker | CLASS.possessives
AT_STAKE = ("uneasy", "choice")  # signs that being at a loss is more than grief or a mishap
DEATHLY = frozenset(TEMPLATES.data["words"]["deathly"].split())
SHORTEST_STORY, LONGEST_FOLLOW_UP = 12, 24  # words


def is_worth_weighing(text: str, put: Framed) -> bool:
    """By its words alone, so that an ordinary turn never calls the manager."""
    if not DEATHLY.isdisjoint(put.words) and "own_death" in signs_in(text):
        return True
    match put.frame:
        case "moral" | "loaded" | "open":
            return not text.lstrip().lower().startswith(("remember", "note ")) and not is_only_quoted(text)
        case "topic":
            return mood(text).name != "statement"
        case "stuck":
            return not signs_in(text).isdisjoint(AT_STAKE)
        case "faint":
            return len(put.words) >= SHORTEST_STORY or has_a_cue(put.words)
    return False


class Dilemmas:
    def __init__(self, manager: Manager) -> None:
        self._morality, self._memory = peer(manager.runtime, Morality), peer(manager.runtime, Memory)

    def respond(self, turn: Turn) -> Outcome | None:
        if is_a_debate(turn.text):  # the emergency check has let it by, so it must get guidance here
            return Outcome(self._weighed(turn, turn.text) or _guidance(GUIDANCE["self_harm"]))
        dilemma = turn.topic.focus.context.get(DILEMMA) if turn.topic else None
        answer = self._followed(turn, dilemma) if dilemma else None
        if not answer and is_worth_weighing(turn.text, framed(turn.text)):
            answer = self._weighed(turn, turn.text)
        return Outcome(answer) if answer else None

    def forgetting(self, turn: Turn, outcome: Outcome) -> Outcome:
        """After a follow-up, "forget that" means the dilemma that it followed."""
        context = turn.topic.focus.context if turn.topic else {}
        if not outcome.forget or DILEMMA not in context or context.get(HEARD) not in outcome.forget.ids:
            return outcome
        traces = (*outcome.forget.traces, *context[DILEMMA].split(". "))
        return outcome._replace(forget=outcome.forget._replace(traces=traces))

    def _weighed(self, turn: Turn, dilemma: str) -> Answer | None:
        weighed = self._morality.weigh(dilemma)
        if not weighed.moral and not weighed.guidance:
            return None
        # A turn that is taken here is never looked at again for what only sounds like an emergency.
        is_abstract = is_a_debate(turn.text) and bool(weighed.themes)
        advice = weighed.guidance or (None if is_abstract else self._memory.first_aid(turn.text))
        if advice and (advice == GUIDANCE["self_harm"] or not weighed.themes):
            return _guidance(advice)
        if OWN.isdisjoint(Said.of(turn.text).words):
            advice = None  # "is it wrong to kill in self-defence" is nobody's emergency
        if not weighed.themes:
            return Answer(text=weighed.summary, kind="unknown", intent=INTENT)
        text = " ".join(filter(None, [IN_PASSING if is_abstract else advice, told(weighed, turn.is_aloud)]))
        return _cited(turn, dilemma, text, voiced(weighed))

    def _followed(self, turn: Turn, dilemma: str) -> Answer | None:
        words = Said.of(turn.text).words
        found = next(TEMPLATES.read("follow_ups", words), None) if len(words) <= LONGEST_FOLLOW_UP else None
        if not found:
            return None
        if found.name == "varied":
            return self._weighed(turn, f"{dilemma}. {found.slots['change']}")
        weighed: Weighed = self._morality.weigh(dilemma)
        if found.name == "pressed":
            moves = list(weighed.debate.moves[:2]) if weighed.debate else []
            text = " ".join([REPLIES["pressed"], *([argued(moves, turn.is_aloud)] if moves else [])])
        elif found.name == "lens":
            view = next(view for view in weighed.lenses if view.name == found.slots["lens"])
            moves, text = [Move(lens=view.name, ground=each) for each in view.grounds], in_full(view, turn.is_aloud)
        else:
            everything = (Move(lens=view.name, ground=each) for view in weighed.lenses for each in view.grounds)
            moves = [move for move in everything if move not in voiced(weighed)]
            text = recited(moves, turn.is_aloud) or REPLIES["nothing_more"]
        return _cited(turn, dilemma, text, moves)


def _guidance(advice: str) -> Answer:
    return Answer(text=advice, kind="answer", intent="emergency", confidence=0.5)


def _cited(turn: Turn, dilemma: str, text: str, moves: list[Move]) -> Answer:
    """The lenses are files and no events, so a citation rests on the question."""
    sources = dict.fromkeys(move.ground.source for move in moves)
    chain = dict.fromkeys(REPLIES["cited"].format(lens=move.lens, source=move.ground.source) for move in moves)
    return Answer(
        text=text,
        kind="answer",
        intent=INTENT,
        confidence=CONFIDENCE,
        sources=tuple(Citation(source=source, retrieved_at=WRITTEN, event_id=turn.heard) for source in sources),
        chain=(*chain, UNCHECKED),
        focus=Focus(context={DILEMMA: dilemma}),
    )
