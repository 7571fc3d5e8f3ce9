"""Findings that carry a verdict, and the word that each opens with."""

from collections.abc import Iterable, Sequence

from max3.actors.knowledge.answering.inquiry import WEAK, Finding, Step
from max3.events.cognition import Verdict
from max3.language.claims import CAVEATS, OPENINGS, OPPOSITE, UNCHECKED, combined
from max3.language.phrasing import PLAIN_ABOVE
from max3.storage.graph.engine import Entity

GAZETTEER = "GeoNames"
NEAR_THING = 0.10  # of a population, which can grow by as much in the years since it was counted


def ruled(start: Finding, steps: Iterable[Step], verdict: Verdict, *entities: Entity) -> Finding:
    return start.then(Finding(entities or start.entities, tuple(steps), intent="claim", verdict=verdict))


def admitting(finding: Finding, *admissions: str) -> Finding:
    return finding._replace(admissions=(*finding.admissions, *admissions))


def dated(finding: Finding, *sizes: float) -> Finding:
    """Of a verdict on populations. If it hangs on which of two `sizes` is larger, they must be well apart."""
    if all(citation.source != GAZETTEER for step in finding.steps for citation in step.citations):
        return finding
    if sizes and max(sizes) - min(sizes) < NEAR_THING * max(sizes):
        finding = finding._replace(verdict="uncertain", opening=OPENINGS["too_close"])
    return admitting(finding, CAVEATS["dated"])


def opened(finding: Finding, is_negated: bool = False) -> Finding:
    """Ready to be said. Weak evidence settles nothing."""
    confidence, verdict = min(step.confidence for step in finding.steps), finding.verdict or "uncertain"
    kind = "unknown" if verdict == "uncertain" else "answer"
    if verdict in OPPOSITE and confidence < WEAK:
        return finding._replace(verdict="uncertain", opening=OPENINGS["weak"], kind="answer")
    if verdict in OPPOSITE and confidence <= PLAIN_ABOVE:
        opening = OPENINGS[f"probably_{verdict}"]
    else:
        opening = OPENINGS.get(f"negated_{verdict}" if is_negated else verdict, OPENINGS[verdict])
    keeps_its_own = finding.opening and verdict not in OPPOSITE and not (is_negated and verdict == "partial")
    return finding._replace(opening=finding.opening if keeps_its_own else opening, kind=kind)  # type: ignore[arg-type]


def negated(finding: Finding) -> Finding:
    return finding._replace(verdict=OPPOSITE.get(finding.verdict or "uncertain", finding.verdict))


def together(parts: Sequence[Finding | None]) -> Finding | None:
    """Claims joined by "and". None stands for one that the graph has nothing on."""
    if not (known := [part for part in parts if part]):
        return None
    verdicts = [opened(part).verdict or "uncertain" if part else "uncertain" for part in parts]
    admissions = [admission for part in known for admission in part.admissions]
    return known[0]._replace(
        steps=tuple(step for part in known for step in part.steps),
        admissions=(*admissions, *[UNCHECKED] * (len(known) < len(parts))),
        verdict=combined(verdicts),
        opening="",
    )
