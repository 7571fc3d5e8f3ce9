"""The only settings that MAX may change by itself, and the settings as they stand with its changes."""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

from max3.actors.exchange.tuning.docket import Docket, Proposal
from max3.actors.manager import Setup
from max3.config.settings import Settings
from max3.events.envelope import Event

Cause = Literal["model", "lookup", "learning"]


class Knob(NamedTuple):
    name: str
    steps: tuple[float, ...]  # all that it may be, from its default on
    cause: Cause  # of the slow turns that it bears on

    def value(self, settings: Settings) -> float:
        section, key = self.name.split(".")
        return float(getattr(getattr(settings, section), key))

    def is_the_users(self, settings: Settings) -> bool:
        """Even if they set it to its default."""
        section, key = self.name.split(".")
        return key in getattr(settings, section).model_fields_set

    def turned(self, settings: Settings, value: float) -> Settings:
        section, key = self.name.split(".")
        return settings.model_copy(update={section: getattr(settings, section).model_copy(update={key: value})})


# Each only shortens a wait or puts off optional work. None sends, keeps or shows anything.
KNOBS = {
    knob.name: knob
    for knob in (
        Knob("llm.timeout_s", (15, 8, 4), "model"),
        Knob("sources.wait_s", (2, 1, 0.5), "lookup"),
        Knob("learner.lull_s", (0, 60, 300), "learning"),
    )
}


def knob_of(proposal: Proposal, settings: Settings) -> Knob | None:
    """None unless MAX may make this change by itself. `settings` are the user's."""
    knob = KNOBS.get(proposal.subject) if proposal.kind == "setting" and not settings.no_autonomy else None
    return knob if knob and proposal.value in knob.steps and not knob.is_the_users(settings) else None


class Dials:
    """For a manager that heeds a knob. A trial lapses by itself, so it needs no living observer to end."""

    folds = Docket.folds

    def __init__(self, setup: Setup) -> None:
        self._setup, self.docket = setup, Docket()

    def fold(self, event: Event) -> None:
        self.docket.fold(event)

    def setup(self, now: datetime | None = None) -> Setup:
        settings = users = self._setup.settings
        for each in self.docket.at("kept", "trying"):
            if each.stage == "trying" and not self.is_on_trial(each, now or datetime.now(UTC)):
                continue
            if (knob := knob_of(each, users)) and each.value is not None:
                settings = knob.turned(settings, each.value)
        return self._setup if settings is users else self._setup._replace(settings=settings)

    def is_on_trial(self, proposal: Proposal, now: datetime) -> bool:
        is_this_start = self.docket.moves[proposal.id].boot_id == self._setup.boot_id
        return is_this_start and proposal.until is not None and now < proposal.until
