"""Put the state, the journal and dreams into words. `language/data/reflection.toml` holds them."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from max3.actors.reflection.report import Dream, Gauge, Rest
from max3.language import load
from max3.language.phrasing import sentence
from max3.language.times.saying import say_when

DATA = load("reflection")
REPLIES: dict[str, str] = DATA["replies"]
UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


def counted(forms: Sequence[str], count: int, **fields: object) -> str:
    """`forms` are for one and for several."""
    return forms[count != 1].format(count=f"{count:,}", **fields)


def roughly(since: timedelta) -> str:
    for unit, size in UNITS.items():
        if count := since // size:
            return counted(DATA["ago"][unit], count)
    return str(DATA["ago"]["now"])


def on_day(day: date, today: date) -> str:
    """As in "yesterday" or "on 3 March 2027"."""
    return {0: REPLIES["today"], 1: REPLIES["yesterday"]}.get((today - day).days) or f"on {day.day} {day:%B %Y}"


def of_rest(rest: Rest, now: datetime) -> str:
    if not rest.resting:
        return ""
    return (
        REPLIES["resting_until"].format(when=say_when(rest.until, "minute", now)[3:])
        if rest.until
        else REPLIES["resting"]
    )


def of_gauge(name: str, gauge: Gauge) -> str:
    return REPLIES["gauge"].format(name=name, word=gauge.word, reason=gauge.reason)


def of_state(gauges: Mapping[str, Gauge]) -> str:
    """Its energy, and whichever of the others is out of the ordinary."""
    usual = DATA["usual"]
    unusual = [name for name, gauge in gauges.items() if gauge.word not in (usual[name], "unknown")]
    shown = {gauges[name].reason: name for name in reversed(dict.fromkeys(["energy", *unusual]))}  # a reason once
    told = [of_gauge(name, gauge) for name, gauge in gauges.items() if name in shown.values()]
    is_ordinary = not unusual and gauges["energy"].value is not None
    return " ".join([REPLIES["ordinary" if is_ordinary else "measured"], *told])


def of_dream(dream: Dream) -> str:
    return f"{REPLIES['dream'].format(claim=dream.claim.rstrip('.'))} {sentence(dream.reason)}"
