"""Answer a question from the asker's own facts and those shared with them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.answering.choosing import chosen
from max3.actors.memory.facts.answering.exactness import has_the_value
from max3.actors.memory.facts.answering.updates import updates
from max3.actors.memory.facts.answering.working import working
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.matching.nearest import nearest
from max3.actors.memory.facts.matching.rules import best, matches
from max3.actors.memory.facts.view import RECENT, WEAK, View
from max3.actors.memory.facts.wording import REPLIES
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Focus
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.asking import core
from max3.language.clauses.follow_ups import completions
from max3.language.clauses.nouns import ME, is_name, is_someone
from max3.language.clauses.questions import Query, query
from max3.language.clauses.referents import Referents
from max3.language.clauses.slots import SINGLE
from max3.language.clauses.statements import first_thing
from max3.language.clauses.tokens import Phrase, content, keys, tokens, written
from max3.language.meaning import Nearness, are_in_and_out

Recall = Callable[[str], Iterable[str]]  # the IDs of the asker's statements that are nearest in meaning to a question
ASKED = "asked"  # in a reply's context: the question
MOST_WORDS = 40  # anything longer is no question about one fact


class Reply(NamedTuple):
    answer: Answer
    facts: list[Fact]


def answer(turn: Turn, view: View, nearness: Nearness, recall: Recall) -> Answer:
    referents = wording.referents_of(turn)
    queries = _queries(turn, core(turn.text, referents))
    for asked in queries:
        if found := _reply(asked, view, nearness, recall):
            context = _context(asked, found.facts, view, referents)
            return found.answer.model_copy(update={"focus": Focus(context=context)})
    return wording.reply("unknown", "unknown", "unknown", _context(queries[0], [], view, referents) if queries else {})


def _queries(turn: Turn, words: Phrase) -> list[Query]:
    """What it may be asking, given the question before it. The likeliest first."""
    if len(words) > MOST_WORDS:
        return []
    said, last = tokens(turn.text), tokens(turn.topic.focus.context.get(ASKED, "") if turn.topic else "")
    hints = tuple(key for key in content(said) if key not in content(words))
    queries = [query(whole, turn.now)._replace(hints=hints) for whole in completions(turn.text, words, last, turn.now)]
    if queries and last and _asks_more_of_the_last(queries[0], said):
        queries.append(query(last, turn.now)._replace(wants=queries[0].wants, said=last + words))
    return queries


def _asks_more_of_the_last(asked: Query, said: Phrase) -> bool:
    """ "Where?", "what day is that?"."""
    is_bare = CLOSED.issuperset(keys(asked.subject)) and not asked.words and not asked.verb
    if asked.wants in ("when", "interval"):
        return is_bare or "that" in keys(said)
    return is_bare and asked.wants == "where"


def _reply(asked: Query, view: View, nearness: Nearness, recall: Recall) -> Reply | None:
    found = matches(asked, view, nearness)
    recalled = [] if found else _recalled(asked, view, recall)
    found = found or matches(asked, view, nearness, among=recalled)
    facts = chosen(asked, found, view)
    if not facts and (given := view.in_answer_to(asked.said)):
        return Reply(wording.answer(given, view), given)
    if asked.wants == "whether":
        if exact := [fact for fact in facts if has_the_value(asked, fact, view, nearness)]:
            return _verdict(asked, exact, view)
        if facts:
            return Reply(wording.answer(facts, view, REPLIES["nearest"]), facts)
        return _instead(asked, view, nearness)
    if facts:
        said = wording.answer(facts, view, closing=working(asked, facts, view))
        return Reply(said if asked.period or asked.is_former else _with_updates(said, facts, view), facts)
    if not found and not asked.is_former and (facts := chosen(asked, nearest(asked, view, nearness, recalled), view)):
        said = wording.answer(facts, view, REPLIES["nearest"], working(asked, facts, view))
        return Reply(said.model_copy(update={"intent": "nearest"}), facts)
    return None


def _recalled(asked: Query, view: View, recall: Recall) -> list[Fact]:
    """An old fact may share no word with its question. Searching takes time, so other questions are spared it."""
    is_personal = ME in asked.chain or not KIND.speaker.isdisjoint(keys(asked.said))
    has_old_facts = len(view.latest(RECENT + 1)) > RECENT
    return view.stated_in(recall(written(asked.said))) if is_personal and has_old_facts else []


def _with_updates(said: Answer, facts: list[Fact], view: View) -> Answer:
    if not (later := updates(facts, view)):
        return said
    news = wording.answer(later, view, REPLIES["since_then"])
    text = f"{said.text.removeprefix(REPLIES['yes']).lstrip()} {news.text}"  # it may no longer be so
    return said.model_copy(
        update={"text": text, "sources": said.sources + news.sources, "chain": said.chain + news.chain}
    )


def _verdict(asked: Query, facts: list[Fact], view: View) -> Reply:
    """Yes or no, by the latest of them. What is doubted, or was not understood, gets neither."""
    fact = max(facts, key=lambda fact: fact.seq)
    asks_of_a_dislike = asked.negated and asked.verb == "like" and "not" not in keys(asked.said)  # "do I hate"
    is_so = (view.holds(fact) or asked.is_past) and fact.said.negated == asks_of_a_dislike
    is_so = is_so and not are_in_and_out(keys(asked.said), fact.keys)
    is_sure = view.confidence(fact) >= WEAK and fact.said.relation
    shown = [other for other in facts if other.said.negated == fact.said.negated]
    said = wording.answer(shown, view, REPLIES["yes" if is_so else "no"] if is_sure else "")
    return Reply(_with_updates(said, shown, view), shown)


def _instead(asked: Query, view: View, nearness: Nearness) -> Reply | None:
    """Something else may fill the slot: "do I live in Leeds?" gets where I do live."""
    if not asked.verb and is_someone(asked.subject):
        return None
    own = content(asked.subject)
    for kept in (own, (*own, *asked.words[len(own) : len(own) + 1])):
        wider = asked._replace(wants="what", words=tuple(word for word in asked.words if word in kept), negated=False)
        found = matches(wider, view, nearness) if wider.words != asked.words else []
        others = [fact for fact in best([m for m in found if view.holds(m.fact)]) if fact.said.slot in SINGLE]
        if len(others) == 1:
            return Reply(wording.answer(others, view, REPLIES["nearest"]), others)
    return None


def _context(asked: Query, facts: list[Fact], view: View, referents: Referents) -> dict[str, str]:
    """Nothing of a shared fact is carried on, since it may be unshared before the next turn."""
    context = {ASKED: written(asked.said)}
    for fact in (fact for fact in facts[:1] if fact.owner == view.reader and fact.said.relation):
        if thing := first_thing(fact.object, fact.said.verb, fact.said.relation.rpartition(" ")[2], fact.subject):
            referents.mention(thing)
        referents.mention(fact.bearer, fact.object)
        if fact.object and is_name(fact.object[-1]) and asked.wants == "where":
            context[wording.THERE] = fact.said.object
    if asked.subject and asked.chain != (ME,):
        referents.mention(asked.subject)
    referents.settle()
    return context | {wording.REFERENTS: referents.saved()}
