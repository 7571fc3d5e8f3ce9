"""A request to forget or unshare that names nothing MAX has goes by the nearest in meaning. Only a yes erases it."""

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.requests import audiences
from max3.actors.memory.facts.requests.finding import Errand
from max3.actors.memory.facts.requests.forgetting import INTENT, erase
from max3.actors.memory.facts.requests.traces import codes_in
from max3.actors.turn import Outcome
from max3.language.clauses import KIND
from max3.language.clauses.requests import CHATTER
from max3.language.clauses.tokens import content, has_any, tokens
from max3.language.numbers import in_digits

GUESSED = "guessed"  # in a reply's context: the fact that it offered
MOST_COMPARED = 150  # of the latest facts: each embedding takes about 3 ms
RELATED = 0.25  # a cosine. It can be low, since a wrong guess is shown and loses nothing


def offer(errand: Errand) -> Outcome | None:
    """A request that holds a code gets none, so that it is erased at once. Nor is a code ever read out on a guess."""
    if codes_in(tokens(in_digits(errand.text))):
        return None
    fact = _nearest(errand, errand.view.latest(MOST_COMPARED))
    return _asking(errand, fact) if fact else None


def unshared(errand: Errand) -> Outcome | None:
    """Without asking, since it can be shared again. The reply says which fact it was."""
    view = errand.view
    if not (fact := _nearest(errand, list(filter(view.audience, view.own))[-MOST_COMPARED:])):
        return None
    done = audiences.unshare(errand.turn, view, [fact], ())
    said = wording.answer([fact], view, wording.say("unshared_nearest"), done.answer.text)
    return done._replace(answer=said.model_copy(update={"kind": "ack", "intent": audiences.UNSHARE}))


def _nearest(errand: Errand, among: list[Fact]) -> Fact | None:
    asked = (key for key in content(tokens(errand.text)) if key not in CHATTER and not errand.is_member((key,)))
    if not (topic := " ".join(asked)):
        return None
    facts = [fact for fact in among if not has_any(fact.subject, KIND.credentials | KIND.guarded)]
    cosines = {fact: errand.nearness.cosine(topic, fact.said.text) for fact in facts}
    nearest = max(facts, key=cosines.__getitem__, default=None)
    return nearest if nearest and cosines[nearest] >= RELATED else None


def _asking(errand: Errand, fact: Fact) -> Outcome:
    """It cites the fact, and so is erased with it."""
    said = wording.answer([fact], errand.view, wording.say("nearest"), wording.say("confirm_nearest"))
    asking = said.model_copy(update={"kind": "question", "intent": INTENT})
    return Outcome(wording.with_context(asking, {GUESSED: fact.id}))


def accepted(errand: Errand, fact_id: str) -> Outcome:
    """The very fact that was said goes, whatever would be nearest by now."""
    if fact := errand.view.fact(fact_id):
        return erase(errand, [fact])
    return Outcome(wording.reply("nothing_to_forget", "unknown", INTENT))
