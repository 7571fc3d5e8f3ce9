"""Where the learner stands, for `max3 learn status`."""

from max3.actors.learner.history import SHOWN, History
from max3.actors.learner.report import LearnerStatus, State
from max3.actors.learner.timetable import FEWEST_FACTS, Lesson
from max3.actors.learner.tutor import Tutor
from max3.actors.machine.quiet import is_resting
from max3.actors.machine.room import is_short_of_room
from max3.actors.manager import Setup


def status_of(setup: Setup, history: History, tutor: Tutor, lesson: Lesson | None, is_busy: bool) -> LearnerStatus:
    (position, learned), job, bulletin = tutor.serving, tutor.job, tutor.bulletin()
    is_studying = is_busy and not (job and job.lesson is None)
    state: State
    if bulletin and bulletin.is_paused:
        state, detail = "paused", "It gives way while someone is interacting"
    elif is_busy:
        state, detail = "learning" if is_studying else "tuning", bulletin.doing if bulletin else "Starting"
    else:
        state, detail = _at_rest(setup, history, tutor, lesson)
    return LearnerStatus(
        state=state,
        detail=detail,
        behind=is_studying or lesson is not None,
        progress=bulletin.done if bulletin else None,
        pid=bulletin.pid if bulletin else None,
        facts=learned.notes.facts if learned else 0,
        symbols=learned.notes.symbols if learned else 0,
        pending=history.rows_after(position),
        position=position,
        seed=history.seed,
        held_out=history.studied.held_out if history.studied else None,
        accuracy=list(history.checks),
        settings=learned.notes.settings if learned else {},
        changes=history.changed,
        trials=list(history.trials.values())[-SHOWN:],
    )


def _at_rest(setup: Setup, history: History, tutor: Tutor, lesson: Lesson | None) -> tuple[State, str]:
    if lesson is None and tutor.serving.learned is None:
        return "not grounded yet", "It has no facts to learn from. Add some with `max3 ingest`"
    if tutor.failure:
        return "failed", tutor.failure.rstrip(".")
    if lesson is None:
        return "up to date", "It has learned all of the world graph"
    if setup.home.read_only:
        return "behind", "This home is a read-only replay, and does no learning"
    if is_short_of_room(setup.home):
        return "behind", "The disk is nearly full. Free some space"
    if not setup.settings.learner.background:
        return "behind", "Background learning is off. Run `max3 learn train`"
    if is_resting(setup.home):
        return "behind", "MAX is resting. Run `max3 resume`, or `max3 learn train` to learn all the same"
    if history.rows_after(0) < FEWEST_FACTS:
        return "behind", f"It starts by itself at {FEWEST_FACTS} facts. Add more with `max3 ingest`"
    return "waiting", f"It starts after {lesson.quiet_s:g} s of quiet, or at `max3 learn train`"
