"""Decide what a request to forget covers. The orchestrator does the erasing."""

from collections.abc import Callable, Sequence

from max3.actors.memory.facts import finding, wording
from max3.actors.memory.facts.ledger import PASSING, Fact
from max3.actors.memory.facts.telling import TOLD
from max3.actors.memory.facts.view import View
from max3.actors.turn import Forgetting, Outcome, Turn
from max3.events.memory import FactReinstated
from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.nouns import identity, is_name, is_someone
from max3.language.clauses.questions import content
from max3.language.clauses.tokens import Phrase, Word, keys, written
from max3.language.meaning import Nearness
from max3.language.words import stem

Documents = Callable[[str], Sequence[str]]  # the IDs of the passages that answer a question
INTENT = "forget"
UNASKED = 1  # unrelated facts that may go without a confirmation
SHORTEST_SECRET = 3  # characters


def undo(turn: Turn, view: View) -> Outcome | None:
    told = turn.topic.focus.context.get(TOLD, "") if turn.topic else ""
    if not (facts := view.of_turn(told)):
        return None
    drafts = tuple(turn.draft(FactReinstated(fact=fact.id)) for fact in view.ended_by(told))
    return Outcome(wording.reply("undone", "ack", "undo"), drafts, Forgetting(tuple(fact.id for fact in facts)))


def forget_last(turn: Turn, view: View, is_explicit: bool) -> Outcome:
    """ "That" is the last turn, if there was one lately. "The last thing I told you" can be any age."""
    facts = finding.just_now(turn, view)
    if not facts and is_explicit and view.own:
        facts = view.of_turn(view.own[-1].turn)
    if facts:
        return _forget(_with_versions(facts, view, ()), view)
    if turn.topic and (heard := turn.topic.focus.context.get("heard")):
        return Outcome(wording.reply("forgotten", "ack", INTENT), forget=Forgetting((heard,)))
    return Outcome(wording.reply("nothing_to_forget", "unknown", INTENT))


def forget(words: Phrase, view: View, nearness: Nearness, documents: Documents, is_confirmed: bool) -> Outcome | None:
    """One thing. None if there is nothing of the kind."""
    if (is_someone(words) or view.descriptions(words)) and len(content(words)) < 3 and CLOSED.isdisjoint(keys(words[1:])) and finding.mentioning(words, view):
        return forget_all(words, view, documents, is_confirmed)
    facts = finding.described(words, view, nearness) or finding.mentioning(words, view)
    own = _with_versions([fact for fact in facts if fact.owner == view.reader], view, keys(words))
    passages = tuple(documents(written(words)))
    if not own and not passages:
        return Outcome(wording.reply("not_yours", "refusal", INTENT)) if facts else None
    count = len({(identity(fact.bearer), fact.said.slot or fact.said.verb) for fact in own}) + len(passages)
    return _asking(count) if count > UNASKED + 1 and not is_confirmed else _forget(own, view, passages)


def forget_all(words: Phrase, view: View, documents: Documents, is_confirmed: bool) -> Outcome | None:
    facts = finding.mentioning(words, view)
    own = _with_versions([fact for fact in facts if fact.owner == view.reader], view, ())
    passages = tuple(documents(written(words)))
    if not own and not passages:
        return Outcome(wording.reply("not_yours", "refusal", INTENT)) if facts else None
    if not is_confirmed:
        return _asking(len(wording.distinct(own, view)) + len(passages))
    outcome = _forget(own, view, passages)
    assert outcome.forget
    gone = {fact.id for fact in own}
    said = [word for reading in view.readings(words) for word in reading if is_name(word) and word.key not in KIND.titles]
    names = tuple(word.text for word in said if all(fact.id in gone for fact in view.under(stem(word.key))))
    traces = (*outcome.forget.traces, " ".join(content(words)))
    return outcome._replace(forget=outcome.forget._replace(traces=traces, secrets=outcome.forget.secrets + names))


def forget_member(is_confirmed: bool) -> Outcome:
    if is_confirmed:
        return Outcome(wording.reply("forgotten_you", "ack", INTENT), forget=Forgetting(everything=True))
    return Outcome(wording.reply("confirm_forget_me", "question", INTENT))


def _asking(count: int) -> Outcome:
    things, them = ("1 thing", "it") if count == 1 else (f"{count:,} things", "them")
    return Outcome(wording.reply("confirm_forget", "question", INTENT, count=things, them=them))


def _with_versions(facts: list[Fact], view: View, said: tuple[str, ...]) -> list[Fact]:
    """With their repeats and slips. An old code goes with the new one, but an old address is history, and stays."""
    current = [fact for fact in facts if view.holds(fact)]
    if {"old", "previous", "former"}.intersection(said):
        facts = [fact for fact in facts if fact not in current] or facts
    elif current and ({"new", "current"}.intersection(said) or current[0].said.slot in ("home", "employer", "job", "school")):
        facts = current
    found = {told.id: told for fact in facts for told in view.tellings(fact)}
    for fact in facts:
        found |= {old.id: old for old in view.ended_by(fact.turn) if view.is_mistaken(old) and old.said.slot == fact.said.slot}
        found |= {same.id: same for same in view.under(identity(fact.bearer)) if same.gist == fact.gist}
    return list(found.values())


def _forget(facts: list[Fact], view: View, passages: tuple[str, ...] = ()) -> Outcome:
    gone = {fact.id: fact for fact in facts}
    secrets, traces = list[str](), list[str]()
    for fact in facts:
        value = [word for word in fact.object if word.key not in CLOSED | PASSING and (not fact.said.about or stem(word.key) in fact.value or " " in word.key)]
        traces += filter(None, [written(value) if len(written(value)) >= SHORTEST_SECRET else "", fact.said.text])
        for word in filter(_is_distinctive, value):
            holders = [other for other in view.under(stem(word.key.split()[-1])) if other.id not in gone and word.key in keys(other.subject + other.object)]
            # My sister's town is still hers when a friend's is forgotten. A code is never such a coincidence.
            if _is_code(word) or not any(other.said.slot or word.key in keys(other.subject) for other in holders):
                secrets.append(word.text)
                gone |= {other.id: other for other in holders}
    count = len(wording.distinct(facts, view)) + len(passages)
    reply = wording.reply("forgotten" if len({identity(fact.bearer) for fact in facts}) + len(passages) < 2 else "forgotten_several", "ack", INTENT, count=count)
    return Outcome(reply, forget=Forgetting((*gone, *passages), tuple(traces), tuple(secrets)))


def _is_code(word: Word) -> bool:
    """Not a round sum or a year, which anyone may say twice."""
    is_ordinary = word.key.isdigit() and (len(word.key) < 4 or word.key.endswith("00") or 1900 <= int(word.key[:9]) <= 2100)
    return any(map(str.isdigit, word.key)) and len(word.key) > SHORTEST_SECRET and not is_ordinary and not word.key.endswith(("am", "pm", "th"))


def _is_distinctive(word: Word) -> bool:
    is_rare = not word.key[0].isdigit() and (not lexicon.is_common(word.key) or not lexicon.is_familiar(word.key))
    return _is_code(word) or (len(word.key) >= SHORTEST_SECRET and is_rare and word.key not in KIND.titles)
