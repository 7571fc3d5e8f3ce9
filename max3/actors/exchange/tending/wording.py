"""The outcome of an act, in the words of `language/data/tending.toml`."""

from collections.abc import Iterable

from max3.actors.turn import Forgetting, Outcome
from max3.config.errors import MaxError
from max3.events.conversation import Answer
from max3.events.envelope import Draft
from max3.language import load

PHRASES: dict[str, str] = load("tending")


def done(phrase: str, drafts: Iterable[Draft] = (), forget: Forgetting | None = None, **fields: str) -> Outcome:
    answer = Answer(text=PHRASES[phrase].format(**fields), kind="ack", intent="forget" if forget else "tending")
    return Outcome(answer, tuple(drafts), forget)


def refusal(phrase: str, **fields: str) -> MaxError:
    return MaxError(PHRASES[phrase].format(**fields))
