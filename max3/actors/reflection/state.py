"""Four readings, each a baseline plus the fading effect of what was measured."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from max3.actors.reflection.effort import Effort, faded
from max3.actors.reflection.report import Gauge
from max3.actors.reflection.tidings import Tiding
from max3.actors.reflection.wording import DATA, counted, roughly
from max3.language.phrasing import listed

ENERGY, FATIGUE, RESTLESSNESS, SATISFACTION = 0.9, 0.1, 0.2, 0.5  # the baselines
ERROR_S, GAP_S = 3600, 6 * 3600  # half-lives
LATELY = timedelta(days=1)  # by then an error or a gap has all but faded, and is no longer given as a reason
HALFWAY = 3  # so many fresh errors or gaps have half of the most effect that any number can
DULLEST = timedelta(days=1)  # restlessness peaks this long after the last new thing, and then wears off
NOTABLE = 0.05  # of full effort; less is what a few turns cost, and is not told
REASONS = DATA["reasons"]
STILL_HIGH = DATA["levels"]["energy"][-2][0]


def _gauge(name: str, value: float | None, *reasons: str) -> Gauge:
    if value is None:
        return Gauge(value=None, word="unknown", reason=REASONS["unmeasured"])
    value = round(min(1.0, max(0.0, value)), 2)
    word = next(word for ceiling, word in DATA["levels"][name] if value <= ceiling)
    return Gauge(value=value, word=word, reason=listed([each for each in reasons if each] or [REASONS[name]]))


def _weight(times: Iterable[datetime], now: datetime, half_life_s: float) -> float:
    """From 0 to 1."""
    total = sum(faded((now - at).total_seconds(), half_life_s) for at in times)
    return total / (total + HALFWAY)


def _told(phrase: str, count: int) -> str:
    return counted(REASONS[phrase], count) if count else ""


def _gaps(tidings: Sequence[Tiding], sort: str, now: datetime) -> tuple[float, list[str]]:
    found = [each for each in tidings if each.sort == sort and abs(now - each.at) < LATELY]
    own = sum(each.is_own for each in found)
    reasons = [_told(f"{sort}_own", own), _told(sort, len(found) - own)]
    return _weight((each.at for each in found), now, GAP_S), reasons


def _dullness(tidings: Sequence[Tiding], now: datetime) -> tuple[float, str]:
    latest = max((each for each in tidings if each.sort != "opened"), key=lambda each: each.at, default=None)
    if not latest:
        return 0.0, ""
    since = max(now - latest.at, timedelta())
    reason = REASONS["new_own" if latest.is_own else "new"].format(ago=roughly(since))
    return since / DULLEST * math.exp(1 - since / DULLEST), reason


def gauges(effort: Effort, errors: Sequence[datetime], tidings: Sequence[Tiding], now: datetime) -> dict[str, Gauge]:
    errors = [at for at in errors if abs(now - at) < LATELY]
    erring, erred = _weight(errors, now, ERROR_S), _told("errors", len(errors))
    (closed, closings), (opened, openings) = _gaps(tidings, "closed", now), _gaps(tidings, "opened", now)
    dullness, last_news = _dullness(tidings, now)
    busy, worked = REASONS["busy"] * (effort.brief > NOTABLE), REASONS["worked"] * (effort.lasting > NOTABLE)
    # The weights are a convention: each says how far one cause can move a reading by itself.
    energy = ENERGY - 0.4 * effort.brief - 0.3 * effort.lasting
    fatigue = FATIGUE + 0.7 * effort.lasting + 0.2 * erring
    restlessness = RESTLESSNESS + 0.3 * dullness + 0.4 * max(0.0, opened - closed)
    satisfaction = SATISFACTION + 0.5 * closed - 0.15 * opened - 0.3 * erring
    load = REASONS["light"] if (busy or worked) and energy > STILL_HIGH else busy or worked
    return {
        "energy": _gauge("energy", energy if effort.is_known else None, load),
        "fatigue": _gauge("fatigue", fatigue if effort.is_known else None, worked, erred),
        "restlessness": _gauge("restlessness", restlessness, last_news, *openings),
        "satisfaction": _gauge("satisfaction", satisfaction, *closings, *openings, erred),
    }
