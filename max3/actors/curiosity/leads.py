"""One reader's gaps, weighed. Nothing of another member's is read, so it can't show even in a priority."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from max3.actors.curiosity import wording
from max3.actors.curiosity.askings import Asking, Desk
from max3.actors.curiosity.contexts import YOUR_QUESTION
from max3.actors.curiosity.doubts import Doubt, Doubts
from max3.actors.curiosity.findings import Chart, Flaw
from max3.actors.curiosity.priority import Known, warmth, weigh
from max3.actors.curiosity.report import CONJECTURES, Conjectures, Gap, GapKind, Lead
from max3.actors.curiosity.wording import DATA, QUESTIONS, REASONS
from max3.events.conversation import Citation
from max3.events.learning import Conjecture
from max3.language.phrasing import day, listed
from max3.language.topics import gist

UNKNOWN = Known()
CONJECTURE_WARMTH = 0.1


class Leads:
    def __init__(self, desk: Desk, doubts: Doubts, chart: Chart, now: datetime) -> None:
        self._desk, self._doubts, self._now, self._findings = desk, doubts, now, chart.findings
        decided = {*self._findings.moot, *((it.subject, it.relation, it.object) for it in self._findings.settled)}
        self._conjectures = [doubt for claim, doubt in doubts.conjectures.items() if claim not in decided]
        self._surprises = [doubt for claim, doubt in doubts.surprises.items() if claim not in self._findings.explained]
        self._answered = {mark.key: mark.seq for mark in desk.answered.values()}
        self._declined = {mark.key: mark.seq for mark in desk.declined.values()}

        askings = [asking for asking in desk.askings.values() if asking.is_worth_keeping]
        named = chart.named({name for asking in askings for name in asking.names})
        self._questions: dict[str, list[Asking]] = defaultdict(list)
        self._about: dict[str, str] = {}  # the entity that each question names
        self._asked: dict[str, list[datetime]] = defaultdict(list)  # when the reader asked about each entity
        for asking in askings:
            self._questions[asking.key].append(asking)
            if entity := next((named[name] for name in asking.names if name in named), None):
                self._about[asking.key] = entity
                self._asked[entity].append(asking.at)
        for visit in desk.visits.values():
            for entity in visit.subjects:
                self._asked[entity].append(visit.at)
        doubted = (doubt.about.subject.id for doubt in (*self._surprises, *self._conjectures))
        self._topics = chart.topics({*self._asked, *doubted, *(flaw.subject for flaw in self._findings.flaws)})

    def ranked(self) -> tuple[list[Lead], Conjectures]:
        """The most pressing first. Two gaps with one question are one."""
        flaws = (flaw for flaw in self._findings.flaws if flaw.kind != "stale" or flaw.since <= self._now)
        world = [*map(self._flaw, flaws), *map(self._doubt, self._surprises), *self._thin_and_asked_about()]
        ideas = [lead for lead in map(self._doubt, self._conjectures) if lead.key not in self._answered]
        own = (same for key, same in self._questions.items() if same[-1].seq > self._answered.get(key, 0))
        leads = [*map(self._question, own), *(lead for lead in world if lead.key not in self._answered)]
        distinct: dict[str, Lead] = {}
        for lead in sorted([*leads, *_beneath(ideas, leads)], key=_order):
            distinct.setdefault(lead.key, lead)
        tally = self._doubts.tally()
        tally.update(
            {mark.key: mark.proved for mark in self._desk.answered.values() if mark.proved is not None}.values()
        )
        hit_rate = round(tally[True] / tally.total(), 4) if tally.total() else None
        score = Conjectures(open=len(ideas), proved=tally[True], refuted=tally[False], hit_rate=hit_rate)
        return list(distinct.values()), score

    def _known(self, entity: str) -> Known:
        return self._topics[entity].known if entity in self._topics else UNKNOWN

    def _question(self, same: Sequence[Asking]) -> Lead:
        last, kind = same[-1], same[-1].kind
        subject = last.topic.name if last.topic else last.question
        asked = QUESTIONS[last.topic.kind].format(name=subject) if last.topic else subject
        known = self._known(self._about.get(last.key, ""))
        if told := [fact.at for fact in self._desk.told.values() if fact.stems and fact.stems <= last.stems]:
            known = Known(known.facts + len(told), known.disputed, max(filter(None, [*told, known.retrieved])))
        times = [asking.at for asking in same]
        gap = self._gap(kind, subject, asked, REASONS[kind], known, times, max(times), 1.0, is_private=True)
        turn = Citation(source=YOUR_QUESTION, retrieved_at=last.at, event_id=last.id)
        label = DATA["labels"].get(kind, "{subject}").format(subject=subject)
        return Lead(gap, last.key, asked, label, turn, self._declined.get(last.key, 0) > last.seq)

    def _thin_and_asked_about(self) -> Iterator[Lead]:
        """The survey lists only a few of the thin topics. Any that the reader has asked about is a gap of theirs."""
        surveyed = {flaw.subject for flaw in self._findings.flaws if flaw.kind == "thin_topic"}
        latest = {entity: visit for visit in self._desk.visits.values() for entity in visit.subjects}
        for entity, visit in latest.items():
            if entity not in surveyed and entity in self._topics and self._topics[entity].is_thin:
                lead = self._flaw(Flaw(kind="thin_topic", subject=entity, retrieved=visit.at, since=visit.at))
                turn = Citation(source=YOUR_QUESTION, retrieved_at=visit.at, event_id=visit.id)
                yield lead._replace(gap=lead.gap.model_copy(update={"private": True}), turn=turn)

    def _flaw(self, flaw: Flaw) -> Lead:
        name = self._topics[flaw.subject].name if flaw.subject in self._topics else flaw.subject
        known = self._known(flaw.subject)
        says = [REASONS["says"].format(source=value.source, value=value.name) for value in flaw.values] or [""]
        reason = REASONS[flaw.kind].format(subject=name, values=listed(says, most=4), day=day(flaw.retrieved))
        if flaw.kind == "stale":
            known = known._replace(retrieved=flaw.retrieved)
        asked = wording.wh_question(name, flaw.relation) if flaw.relation else QUESTIONS["thing"].format(name=name)
        return self._of_the_world(flaw.kind, flaw.subject, name, flaw.relation, asked, reason, known, flaw.since)

    def _doubt(self, doubt: Doubt) -> Lead:
        about = doubt.about
        name, relation = about.subject.name, about.relation
        if isinstance(about, Conjecture):
            target, unsure = about.object, 1 - about.probability
            reason = REASONS[about.kind].format(subject=name, like=wording.some([like.name for like in about.like]))
        else:  # the surer it was of a wrong answer, or the closer its best two, the less it knows
            target = about.truth if about.kind == "misprediction" else None
            unsure = (1 + about.probability) / 2 if target else 1 - about.margin
            reason = REASONS[about.kind].format(guess=about.guess.name, truth=target.name if target else "")
        asked = wording.whether(name, relation, target.name) if target else wording.wh_question(name, relation)
        known, unsure = self._known(about.subject.id), min(1.0, max(0.0, unsure))
        return self._of_the_world(about.kind, about.subject.id, name, relation, asked, reason, known, doubt.at, unsure)

    def _of_the_world(
        self,
        kind: GapKind,
        entity: str,
        name: str,
        relation: str,
        asked: str,
        reason: str,
        known: Known,
        since: datetime,
        doubt: float | None = None,
    ) -> Lead:
        times, key = self._asked.get(entity, []), gist(asked)
        gap = self._gap(kind, name, asked, reason, known, times, max([since, *times]), doubt)
        label = wording.noun_phrase(name, relation) if relation else None
        return Lead(gap, key, asked, label or name, None, key in self._declined)

    def _gap(
        self,
        kind: GapKind,
        subject: str,
        asked: str,
        reason: str,
        known: Known,
        times: Sequence[datetime],
        since: datetime,
        doubt: float | None,
        is_private: bool = False,
    ) -> Gap:
        parts, warm = weigh(known, times, self._now, doubt), warmth(since, self._now)
        return Gap(
            kind=kind,
            subject=subject,
            priority=parts.priority * warm,
            question=wording.put_to_the_reader(asked, is_private),
            reason=reason,
            private=is_private,
            warmth=warm,
            since=since,
            **parts._asdict(),
        )


def _beneath(ideas: list[Lead], others: list[Lead]) -> Iterator[Lead]:
    """A conjecture is cooler than the coolest of the other gaps."""
    floor = min([CONJECTURE_WARMTH, *(lead.gap.priority for lead in others)])
    for lead in ideas:
        cooled = {"warmth": lead.gap.warmth * floor, "priority": lead.gap.priority * floor}
        yield lead._replace(gap=lead.gap.model_copy(update=cooled))


def _order(lead: Lead) -> tuple[bool, float, str]:
    return lead.gap.kind in CONJECTURES, -lead.gap.priority, lead.asked
