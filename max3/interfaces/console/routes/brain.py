"""The rest of the Brain view: the learner, gaps, emotion, the lenses and the review queue."""

from datetime import datetime
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from max3.actors.curiosity.report import Gaps
from max3.actors.emotion.report import Reading
from max3.actors.learner.report import EmbeddingMap, LearnerStatus, Study
from max3.actors.morality.report import Decided, Version, Weighed
from max3.actors.reflection.report import State
from max3.actors.reports import Pending
from max3.actors.skills.cognition.report import Hypothesis
from max3.events.conversation import UtteranceHeard
from max3.interfaces.console.access import Client
from max3.storage.log.view import LogView

MOST_GAPS, MOST_CONJECTURES, MOST_FELT, MOST_RULINGS = 15, 8, 12, 50

router = APIRouter(prefix="/api/brain", tags=["Brain"])


class Learning(BaseModel):
    status: LearnerStatus
    studies: list[Study]


class Felt(BaseModel):
    text: str
    time: datetime
    reading: Reading


class Dilemma(BaseModel):
    text: str


class Rulings(BaseModel):
    decisions: list[Decided]
    weights: Version


class Reviewed(BaseModel):
    id: str
    decision: Literal["accept", "reject"]


@router.get("/learner")
def learning(resident: Client) -> Learning:
    """Where the learner stands, and the scores of its studies, the oldest first."""
    return Learning(status=resident.learner.status(), studies=resident.learner.studies())


@router.post("/learner/start")
def start_learning(resident: Client) -> LearnerStatus:
    """Learn now whatever is not learned yet. It returns at once, and the work goes on."""
    return resident.learner.start()


@router.get("/learner/map")
def embedding_map(resident: Client) -> EmbeddingMap:
    """A sample of the learner's vectors in two dimensions. It has no spots until something is learned."""
    return resident.learner.embedding_map()


@router.get("/gaps")
def gaps(resident: Client) -> Gaps:
    """The world's gaps and conjectures, and the gaps from your own questions."""
    return resident.gaps(count=MOST_GAPS, conjectures=MOST_CONJECTURES)


@router.get("/hypotheses")
def hypotheses(resident: Client) -> list[Hypothesis]:
    """Your own, and those that MAX has dreamt."""
    return resident.cognition.hypotheses().hypotheses


@router.get("/state")
def own_state(resident: Client) -> State:
    """MAX's own gauges. No other member's questions or news count."""
    return resident.reflection.state()


@router.get("/feelings")
def feelings(resident: Client) -> list[Felt]:
    """Your latest words, the newest first. No reading is ever stored, so each is made afresh."""
    events = LogView(resident.home, resident.user, [UtteranceHeard.type], world=False).last(MOST_FELT)
    heard = [(event.payload.text, event.time) for event in events[::-1] if isinstance(event.payload, UtteranceHeard)]
    readings = resident.emotion.feel_all([resident.emotion.request(text) for text, _ in heard]) if heard else []
    return [Felt(text=text, time=time, reading=each) for (text, time), each in zip(heard, readings, strict=True)]


@router.post("/weigh")
def weigh(resident: Client, dilemma: Dilemma) -> Weighed:
    """Six views on a dilemma, and the debate between the two most opposed. Nothing is logged."""
    return resident.morality.weigh(dilemma.text)


@router.get("/rulings")
def rulings(resident: Client) -> Rulings:
    """The latest decisions on MAX's own proposals and on yours, the newest first, and the weights in force."""
    morality = resident.morality
    return Rulings(decisions=morality.decisions()[::-1][:MOST_RULINGS], weights=morality.weights()[-1])


@router.get("/review")
def awaiting_review(resident: Client) -> list[Pending]:
    """Facts that a model read into your words, and what your agents propose to keep."""
    return resident.review.pending()


@router.post("/review")
def review(resident: Client, reviewed: Reviewed) -> Pending:
    """Keep it as if you had said it, or drop it."""
    return (resident.review.accept if reviewed.decision == "accept" else resident.review.reject)(reviewed.id)
