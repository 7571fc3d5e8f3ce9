"""Take back what was just said: "no, sorry, it's 4471"."""

from max3.actors.memory.facts.fact import Fact, Proposition
from max3.actors.memory.facts.requests.finding import Errand
from max3.actors.memory.facts.telling.keeping import keep, tell
from max3.actors.memory.facts.view import View
from max3.actors.memory.facts.wording import TOLD, distinct, referents_of
from max3.actors.turn import Outcome, Turn
from max3.language.acts import act_of
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.mending import mended, repair_in
from max3.language.clauses.statements import claims
from max3.language.clauses.tokens import Phrase, after, keys, tokens, trimmed, written
from max3.language.clauses.verbs import has_verb
from max3.language.numbers import in_digits

LONGEST_VALUE = 8  # words
SHORT_VALUE = 3  # words; so few may look like a question or an order, as "Will" and "Mark" do


def correction(turn: Turn, view: View) -> Outcome | None:
    told = view.of_turn(turn.topic.focus.context.get(TOLD, "")) if turn.topic else []
    words = tokens(in_digits(turn.text))
    if not told or not (repair := repair_in(words)) or turn.text.rstrip().endswith("?"):
        return None
    rest, is_emphatic = repair
    if has_verb(rest) and keys(rest[:1]) not in (("it",), ("that",), ("not",)):
        return _restated(turn, view, rest, told) if is_emphatic else None
    value = after(rest, [("it", "'s"), ("it", "is"), ("it", "was"), ("that", "'s"), ("it", "should", "be")])
    if not _is_a_value(value):
        return None
    for fact in reversed(told):
        if text := mended(fact.said, value, turn.now, must_fit=not is_emphatic or fact is not told[0]):
            return tell(turn, view, text, [fact])
    return None


def _is_a_value(words: Phrase) -> bool:
    """ "4471" is, and "what time is it" is not."""
    if not 0 < len(words) <= LONGEST_VALUE:
        return False
    if words[0].key in CLOSED - KIND.prepositions - KIND.determiners - KIND.possessives - {"not"}:
        return False
    act, may_mislead = act_of(written(words)).name, len(words) <= SHORT_VALUE or "not" in keys(words)
    return act in ("unclear", "statement") or (may_mislead and act in ("question", "order"))


def change(errand: Errand, words: Phrase, value: Phrase) -> Outcome | None:
    """ "Change my pin to 1234" is about what MAX holds only if it holds a pin."""
    turn, view = errand.turn, errand.view
    is_a_thing = words[0].key in KIND.possessives | {"the"} or "'s" in keys(words)
    facts = errand.meant(errand.normal(words)) if is_a_thing else []
    current = distinct([fact for fact in facts if fact.owner == view.reader and view.holds(fact)], view)
    if len(current) != 1 or current[0].said.slot in ("", "state"):
        return None
    referents, said = referents_of(turn), current[0].said
    text = f"{f'{written(words)} is' if said.about else f'{said.subject} {said.relation}'} {written(value)}"
    found = [claim._replace(is_change=True) for claim in claims(text, turn.now, referents)]
    return keep(turn, view, text, found, referents)


def _restated(turn: Turn, view: View, words: Phrase, told: list[Fact]) -> Outcome | None:
    """A whole clause corrects the fact that it runs parallel to."""
    referents, text = referents_of(turn), written(trimmed(words))
    if act_of(text).name != "statement":
        return None
    found = claims(text, turn.now, referents)
    news = [Proposition(turn.member, claim.fact) for claim in found if not claim.is_addition]
    return keep(
        turn, view, text, found, referents, [old for old in told if any(_is_parallel(old, new) for new in news)]
    )


def _is_parallel(old: Fact, new: Proposition) -> bool:
    is_alike = (old.said.slot or old.said.verb) == (new.said.slot or new.said.verb) and old.gist != new.gist
    return is_alike and (old.about == new.about or old.value == new.value)
