"""The log's every checksum and key, and the projections against their stamps."""

from collections.abc import Iterator

from max3.actors.runtime.upkeep.projections import KEEPERS
from max3.actors.runtime.upkeep.scrub import Scrub
from max3.config.errors import DamageError, NewerLogError
from max3.config.extras import reinstall
from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.doctor.signs import Sign, failure, note, ok
from max3.storage.log.audit import audit


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    if _is_gone(home):
        yield failure(
            f"There are keys, but {home.log} is gone. Put it back, or restore a backup.", "max3 restore --help"
        )
    else:
        yield _log(home) if home.log.exists() else ok("There is no log yet.")
    for name in KEEPERS:
        if Scrub(home.cache / name).flaw():
            yield note(f"The projection {name} is damaged. A running MAX rebuilds it from the log.", "max3 up")


def _is_gone(home: Home) -> bool:
    """With no trace of it, a start would take the home for a new one."""
    has_keys = not home.read_only and any(path.stat().st_size for path in home.keys.glob("*"))
    return has_keys and not (home.log.exists() and any(home.log.iterdir()))


def _log(home: Home) -> Sign:
    """It is what a start checks. `max3 log verify` also decodes every event, which takes longer."""
    try:
        found = audit(home)
    except DamageError as error:
        return failure(f"The log is damaged: {error.what}.", "max3 log repair")
    except NewerLogError as error:
        return failure(str(error), f"git pull && {reinstall()}")
    if found.lost:
        return failure(f"{found.tail_report()} The next start records that and goes on.", "max3 up")
    return ok(f"The log is sound: {found.events:,} events in {len(found.segments):,} segments.")
