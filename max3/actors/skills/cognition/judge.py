"""One verdict on a claim, from arithmetic, world knowledge or the asker's own memory."""

import re
from itertools import pairwise

from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.memory.facts import with_context
from max3.actors.memory.manager import Memory
from max3.actors.skills.cognition import recalling
from max3.actors.skills.cognition.attribution import attributed
from max3.actors.skills.cognition.report import Judgement
from max3.actors.skills.cognition.rungs import LACKS, OPINION, is_worked_out, missing_from, rung_of, witnesses
from max3.actors.skills.cognition.wording import OPINIONS, OWN, REPLIES
from max3.actors.skills.reckoning import equations
from max3.actors.turn import Turn
from max3.events.cognition import VERDICT, WITNESSES, Verdict
from max3.events.conversation import Answer, Focus
from max3.language.claims import OPENINGS, OPPOSITE, PAST, UNCHECKED, combined
from max3.language.grammar import LONGEST_QUESTION
from max3.language.templates import Said

INTENT = "claim"
DENIED = "it is not true that "
POINTING = frozenset({"it", "its", "he", "hes", "his", "she", "shes", "her", "that", "thats", "this"})
JOINER = re.compile(r",? (?:and|but) |; |(?<=[a-z\d]{2})\. (?=[A-Z\d])")
LONGEST_CLAIM, MOST_PARTS = 400, 4  # characters; and clauses, each of which may take a call to two managers
MATTER_OF_OPINION = Answer(
    text=REPLIES["opinion"], kind="unknown", intent=INTENT, focus=Focus(context={VERDICT: "uncertain", OPINION: "yes"})
)


def verdict_of(answer: Answer | None) -> Verdict:
    verdicts: tuple[Verdict, ...] = ("supports", "refutes", "partial")
    return next((each for each in verdicts if answer and answer.focus.context.get(VERDICT) == each), "uncertain")


def is_own(claim: str) -> bool:
    """ "World War I" and "a mine" are nobody's own."""
    pairs = pairwise(("", *Said.of(claim).words))
    return any(word in OWN and before not in ("war", "a", "the") for before, word in pairs)


def is_opinion(claim: str) -> bool:
    return not OPINIONS.isdisjoint(Said.of(claim).words) and not is_own(claim)


def asks_for_an_opinion(text: str) -> bool:
    """ "Is jazz the best music?", but not "is it better to fly?", which someone's notes could answer."""
    words = Said.of(text).words
    is_of_a_thing = len(words) > 2 and words[0] in ("is", "are") and words[1] not in POINTING | {"there"}
    return is_of_a_thing and is_opinion(text) and {"for", "to", "before"}.isdisjoint(words)


def without_opening(answer: Answer) -> str:
    return next((answer.text[len(o) :].strip() for o in OPENINGS.values() if answer.text.startswith(o)), answer.text)


def _said(answer: Answer, verdict: Verdict, text: str, is_denied: bool = False) -> Answer:
    opening = REPLIES["unsure"] if verdict == "uncertain" else OPENINGS[verdict]
    opening = OPENINGS[f"negated_{verdict}"] if is_denied and verdict in OPPOSITE else opening
    update = {"text": f"{opening} {text}", "kind": "unknown" if verdict == "uncertain" else "answer"}
    return with_context(answer.model_copy(update=update), {VERDICT: verdict})


def is_worth_holding(claim: str, answer: Answer) -> bool:
    """No evidence could settle an opinion, nor a claim whose "it" will be long forgotten."""
    words = Said.of(claim).words
    stands_alone = 1 < len(words) <= LONGEST_QUESTION and words[0] not in POINTING and len(claim) <= LONGEST_CLAIM
    return stands_alone and verdict_of(answer) == "uncertain" and OPINION not in answer.focus.context


def judgement_of(turn: Turn, claim: str, answer: Answer) -> Judgement:
    verdict, rung, sure = verdict_of(answer), rung_of(answer), answer.confidence
    # Half of a claim that is half true, as a fact that has lost a conflict keeps half.
    weak = sure if answer.kind == "answer" else 0.0
    confidence = {"supports": sure, "refutes": 1 - sure, "partial": min(sure, 0.99) / 2}.get(verdict, weak)
    return Judgement(
        claim=claim,
        verdict=verdict,
        rung=rung if verdict == "supports" or rung == "opinion" else "hypothesis",
        confidence=round(confidence, 4),
        text=attributed(answer, claim, turn.tzinfo).text,
        evidence=answer.chain,
        sources=answer.sources,
        missing=missing_from(answer),
    )


class Judge:
    def __init__(self, runtime: Runtime) -> None:
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)

    def answer(self, turn: Turn, claim: str) -> Answer:
        """It has the verdict in its context. `turn` says whose memory may be read."""
        is_denied = claim.lower().startswith(DENIED)
        claim = claim[len(DENIED) * is_denied :]
        found = self._weighed(turn, claim) if len(claim) <= LONGEST_CLAIM else None
        verdict = verdict_of(found)
        if found and is_denied and verdict != "uncertain":
            found = _said(found, OPPOSITE.get(verdict, verdict), without_opening(found), is_denied)
        if found and verdict != "uncertain":
            return with_context(found, {LACKS: "rest"}) if UNCHECKED in found.text else found
        if is_opinion(claim):
            return MATTER_OF_OPINION
        if found:
            return with_context(found, {LACKS: "surer_source" if found.kind == "answer" else "other_side"})
        lacks = "own" if is_own(claim) else "any_source" if PAST.isdisjoint(Said.of(claim).words) else "past"
        text, focus = (
            REPLIES["never_told" if lacks == "own" else "unknown"],
            Focus(context={VERDICT: verdict, LACKS: lacks}),
        )
        return Answer(text=text, kind="unknown", intent=INTENT, focus=focus)

    def in_world(self, turn: Turn, claim: str) -> Answer | None:
        """Without anything that a member said."""
        focus = turn.topic.focus if turn.topic else Focus()
        return equations.verdict(turn, claim) or self._knowledge.verdict(claim, focus, turn.at)

    def unasked(self, turn: Turn, statement: str) -> Answer | None:
        """A verdict that may be volunteered. Whoever says "Rex is a cat" means no king."""
        found = self.in_world(turn, statement)
        if verdict_of(found) == "uncertain" or self._knowledge.may_be_of_someone(statement, turn.at):
            return None
        return found

    def _weighed(self, turn: Turn, claim: str) -> Answer | None:
        parts = JOINER.split(claim)
        is_mixed = 1 < len(parts) <= MOST_PARTS and all(len(part.split()) > 2 or "=" in part for part in parts)
        whole = None if is_mixed and is_own(claim) else self._one(turn, claim)
        if verdict_of(whole) in OPPOSITE or not is_mixed:
            return whole
        answers = [self._one(turn, part) for part in parts]
        if all(verdict_of(each) != "uncertain" for each in answers) or (any(answers) and not whole):
            return self._together(answers)
        return whole or self._one(turn, claim)

    def _one(self, turn: Turn, claim: str) -> Answer | None:
        """A curated source comes before a member's word, except on their own life."""
        world = None if is_own(claim) else self.in_world(turn, claim)
        if verdict_of(world) != "uncertain" or turn.is_guest:
            return world
        own = self._recalled(turn, claim)
        return own if verdict_of(own) != "uncertain" else world or own

    def _recalled(self, turn: Turn, claim: str) -> Answer | None:
        if not (asked := recalling.plain_question(claim)):
            return None
        question, is_denied = asked
        answer = self._memory.answer(turn._replace(text=question)).answer
        if answer.kind != "answer":
            return None
        verdict, said = recalling.recalled(
            claim, is_denied, answer, lambda text: verdict_of(self._knowledge.verdict(text, Focus(), turn.at))
        )
        return _said(answer, verdict, said, is_denied)

    @staticmethod
    def _together(answers: list[Answer | None]) -> Answer:
        known = [answer for answer in answers if answer]
        weakest = min(known, key=lambda each: (is_worked_out(each), witnesses(each)))
        both = {
            "confidence": min(each.confidence for each in known),
            "sources": tuple(dict.fromkeys(source for each in known for source in each.sources)),
            "chain": tuple(link for each in known for link in each.chain),
        }
        text = " ".join([*map(without_opening, known), *[f"{UNCHECKED}."] * (len(known) < len(answers))])
        joined = with_context(weakest.model_copy(update=both), {WITNESSES: str(witnesses(weakest))})
        return _said(joined, combined([verdict_of(each) for each in answers]), text)
