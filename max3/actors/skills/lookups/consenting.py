"""From a member's turn to what may be sent for it. It decides, and sends nothing."""

from max3.actors.curiosity.contexts import UNANSWERED, UNDERSTOOD
from max3.actors.knowledge.answering.reply import GUESSED, QUOTED
from max3.actors.manager import Runtime, peer
from max3.actors.memory.manager import Memory
from max3.actors.skills.lookups.hearing import QUESTIONS
from max3.actors.skills.lookups.planning import Plan, is_of_the_household, is_secret, plan
from max3.actors.skills.lookups.subjects import WORDS, Subject, subject_of
from max3.actors.skills.lookups.wording import QUESTION
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.events.vocabulary import name_key
from max3.language.templates import Said

SOMEWHERE = "Somewhereville"  # stands in for the home town, which memory is asked for only if a source wants it
HOME_QUESTION, PLACE = "where do I live?", "there"  # and the key under which memory's reply has the place
LONGEST_TOWN = 4  # words


def question_of(answer: Answer) -> str:
    """The question that a reply was to, with "she" resolved if that is all it names."""
    context = answer.focus.context
    if QUESTION in context:
        return context[QUESTION]
    quoted = (
        context.get(QUOTED, "")
        if GUESSED in context or name_key(context.get(QUOTED, "")) == answer.focus.question
        else ""
    )
    said = context.get(UNANSWERED) or quoted or answer.focus.question or context.get(UNDERSTOOD, "")
    is_leaning = not WORDS["leaning"].isdisjoint(Said.of(said).words) and not subject_of(said).is_public
    return context.get(UNDERSTOOD, said) if is_leaning else said


class Consenting:
    def __init__(self, runtime: Runtime) -> None:
        self._memory = peer(runtime, Memory)

    def plan(self, turn: Turn, question: str, *, is_given: bool = False) -> Plan:
        subject = subject_of(question, is_given=is_given)
        found = plan(question, subject, SOMEWHERE)
        if not (local := next((step.source for step in found.steps if SOMEWHERE in step.term), None)):
            return found
        return plan(question, subject, town) if (town := self._town(turn)) else Plan(question, subject, (), local)

    def aimed(self, turn: Turn, name: str, source: str) -> Plan:
        """For a name and a source, with no question."""
        questions = (name, *(question.format(name) for question in QUESTIONS["named"]))
        plans = (self.plan(turn, question, is_given=question == name) for question in questions)
        return next((one for one in plans if one.within({source})), Plan(name, Subject(name)))

    def objection(self, turn: Turn, found: Plan, *, is_spelt_out: bool = False) -> str | None:
        """The reply that refuses it. Whoever spells out "search online for Ben" means it."""
        if is_secret(found):
            return "secret"
        if is_spelt_out:
            return None
        return "household" if is_of_the_household(found, turn.names.values()) or self._is_known(turn, found) else None

    def _is_known(self, turn: Turn, found: Plan) -> bool:
        """Whether it names someone or something that the member has spoken of as theirs."""
        terms = " and ".join(dict.fromkeys(step.term for step in found.steps))
        asking = turn._replace(text=f"who is {terms}?", last=None, topic=None)
        return bool(terms) and not found.is_momentary and self._memory.answer(asking).is_familiar

    def _town(self, turn: Turn) -> str:
        """Never a street: of "12 Elm Street, Leeds" only the last part, and nothing that has a number."""
        answer = self._memory.answer(turn._replace(text=HOME_QUESTION, last=None, topic=None)).answer
        place = answer.focus.context.get(PLACE, "") if answer.kind == "answer" else ""
        parts = [part.strip() for part in place.replace(" in ", ",").split(",")]
        towns = [part for part in parts if WORDS["street"].isdisjoint(Said.of(part).words)]
        towns = [part for part in towns if part and not any(map(str.isdigit, part))]
        return ", ".join(part for part in towns[-2:] if len(part.split()) <= LONGEST_TOWN)
