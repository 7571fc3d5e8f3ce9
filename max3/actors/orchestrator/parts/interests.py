"""What the reading list is made from: the works that there are, and what one reader and MAX are curious about."""

from datetime import datetime
from pathlib import Path

from max3.actors.curiosity.manager import Curiosity
from max3.actors.curiosity.report import CONJECTURES
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Manager, peer
from max3.actors.skills.library.holdings import Holdings
from max3.actors.skills.library.suggesting import ASKED, Interest, Work
from max3.actors.skills.library.wording import DATA
from max3.events.conversation import Citation, UtteranceHeard
from max3.language.clauses.moods import mood

RECENT_EVENTS, MOST_TURNS, MOST_GAPS = 20_000, 200, 300
GRAPH = DATA["graph"]
WORKS = """MATCH (a:Entity)-[f:Fact]->(b:Entity)
WHERE f.relation IN $by OR f.relation IN $wrote OR (f.relation = 'instance of' AND b.name IN $kinds)
RETURN DISTINCT a.name AS subject, f.relation AS relation, b.name AS object
ORDER BY subject, relation, object LIMIT 20000"""


def works(manager: Manager, holdings: Holdings) -> list[Work]:
    """The shelf's, then those whose author the graph knows, then the rest of the graph's."""
    folder, shelf = Path(holdings.folder or ""), holdings.shelf.values()
    found = [Work(each.title, each.author, str(folder / each.file), each.keywords) for each in shelf if each.title]
    rows = peer(manager.runtime, Knowledge).cypher(WORKS, GRAPH)
    found += [Work(row["subject"], row["object"]) for row in rows if row["relation"] in GRAPH["by"]]
    found += [Work(row["object"], row["subject"]) for row in rows if row["relation"] in GRAPH["wrote"]]
    return found + [Work(row["subject"], None) for row in rows if row["relation"] == "instance of"]


def interests(manager: Manager, member: str | None, now: datetime) -> list[Interest]:
    """Read afresh each time, so that nothing personal is held and what was erased is gone."""
    leads = [lead for lead in peer(manager.runtime, Curiosity).leads(member, now)[0] if not lead.is_declined]
    gaps = [lead for lead in leads if lead.gap.kind not in CONJECTURES and (lead.turn or not lead.gap.private)]
    found = [Interest(f"? {lead.gap.subject}", lead.gap.priority, True, lead.turn) for lead in gaps[:MOST_GAPS]]
    since = max(manager.log.position() - RECENT_EVENTS, 0)
    events = [event for event in manager.log.events(since, types=[UtteranceHeard]) if member and event.owner == member]
    for event in events[-MOST_TURNS:]:
        if isinstance(heard := event.payload, UtteranceHeard) and mood(heard.text).name == "question":
            turn = Citation(source="you", retrieved_at=event.time, event_id=event.id)
            found.append(Interest(heard.text, ASKED, False, turn))
    return found
