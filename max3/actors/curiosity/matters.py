"""Each kind of gap as a question, with its reason and with what is known of it."""

from datetime import datetime
from typing import NamedTuple

from max3.actors.curiosity.askings import Asking
from max3.actors.curiosity.doubts import Doubt
from max3.actors.curiosity.findings import Flaw
from max3.actors.curiosity.priority import Known
from max3.actors.curiosity.report import GapKind
from max3.actors.curiosity.wording import DATA, QUESTIONS, REASONS, noun_phrase, some, wh_question, whether
from max3.events.learning import Conjecture
from max3.language.phrasing import day, listed

MOST_VALUES_SAID = 4


class Matter(NamedTuple):
    kind: GapKind
    subject: str
    label: str
    asked: str
    reason: str
    known: Known
    since: datetime


def of_question(asking: Asking, known: Known) -> Matter:
    kind, subject = asking.kind, asking.topic.name if asking.topic else asking.question
    label = DATA["labels"].get(kind, "{subject}").format(subject=subject)
    return Matter(kind, subject, label, asking.asked, REASONS[kind], known._replace(doubt=1.0), asking.at)


def of_flaw(flaw: Flaw, name: str, known: Known) -> Matter:
    if flaw.kind == "thin_topic":
        reason = REASONS[flaw.kind].format(subject=name)
        return Matter(flaw.kind, name, name, QUESTIONS["thing"].format(name=name), reason, known, flaw.since)
    says = [REASONS["says"].format(source=value.source, value=value.name) for value in flaw.values]
    reason = REASONS[flaw.kind].format(values=listed(says, MOST_VALUES_SAID), day=day(flaw.retrieved))
    known = known._replace(retrieved=flaw.retrieved)
    if flaw.kind == "conflict":  # one of the values is right
        known = known._replace(doubt=1 - 1 / len({value.name for value in flaw.values}), is_disputed=True)
    label = noun_phrase(name, flaw.relation) or name
    return Matter(flaw.kind, name, label, wh_question(name, flaw.relation), reason, known, flaw.since)


def of_doubt(doubt: Doubt, known: Known) -> Matter:
    about = doubt.about
    name, relation = about.subject.name, about.relation
    if isinstance(about, Conjecture):
        target, unsure = about.object, 1 - about.probability
        reason = REASONS[about.kind].format(subject=name, like=some([like.name for like in about.like]))
    else:  # the surer it was of a wrong answer, or the closer its best two, the less it knows
        target = about.truth if about.kind == "misprediction" else None
        unsure = (1 + about.probability) / 2 if target else 1 - about.margin
        reason = REASONS[about.kind].format(guess=about.guess.name, truth=target.name if target else "")
    asked = whether(name, relation, target.name) if target else wh_question(name, relation)
    known = known._replace(doubt=min(1.0, max(0.0, unsure)))
    return Matter(about.kind, name, noun_phrase(name, relation) or name, asked, reason, known, doubt.at)
