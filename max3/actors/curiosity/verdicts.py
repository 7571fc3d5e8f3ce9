"""What the sources have said about the learner's doubts since it raised them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.curiosity.doubts import Claim
from max3.actors.curiosity.findings import Findings
from max3.events.curiosity import ConjectureSettled

Row = dict[str, Any]
INGEST = ["source", "retrieved", "relation"]


def judge(
    facts: pa.Table, single: Collection[str], surprises: Mapping[Claim, int], conjectures: Mapping[Claim, int]
) -> Findings:
    """`single` are the relations that have one value."""
    subjects = pa.array([claim[0] for claim in (*surprises, *conjectures)], pa.string())
    about: dict[str, list[Row]] = defaultdict(list)
    for row in facts.filter(pc.is_in(facts["subject"], subjects)).to_pylist():
        about[row["subject"]].append(row)
    covered = {tuple(row[name] for name in INGEST) for row in facts.group_by(INGEST).aggregate([]).to_pylist()}
    findings = Findings()
    for claim, seq in surprises.items():
        if any(row["event"] > seq and row["relation"] == claim[1] for row in about[claim[0]]):
            findings.explained.append(claim)
    for claim, seq in conjectures.items():
        subject, relation, target = claim
        later = [row for row in about[subject] if row["event"] > seq]
        before = [row["object"] for row in about[subject] if row["event"] <= seq and row["relation"] == relation]
        if target in before or (before and (target is None or relation in single)):
            findings.moot.append(claim)
        elif verdict := _verdict(claim, later, not before, covered):
            proved, source = verdict
            findings.settled.append(
                ConjectureSettled(subject=subject, relation=relation, object=target, proved=proved, source=source)
            )
    return findings


def _verdict(
    claim: Claim, later: list[Row], had_none: bool, covered: Collection[tuple[object, ...]]
) -> tuple[bool, str] | None:
    """A source can't say "not", so it refutes by what it leaves out where it could be expected to say it."""
    _, relation, target = claim
    given = [row for row in later if row["relation"] == relation]
    if proof := [row for row in given if target in (None, row["object"])]:
        return True, proof[0]["source"]
    if target is None:  # it describes the subject, and gives the relation only for others
        against = [row for row in later if (row["source"], row["retrieved"], relation) in covered]
    else:  # it is the first to give the subject's values. One more among several rules nothing out
        against = given if had_none else []
    return (False, against[0]["source"]) if against else None
