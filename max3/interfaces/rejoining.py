"""After a crash, whichever command starts MAX again has no `--ray-address`, and must not leave its cluster unsaid."""

import os
from contextlib import suppress

from max3.actors.runtime.roles.membership import knock, remembered
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.interfaces.processes import require_cluster


def last_cluster(home: Home, notices: list[str]) -> str | None:
    """Its address, if it still admits MAX. A cluster that has gone must not keep MAX from starting."""
    if not (last := remembered(home)):
        return None
    with suppress(MaxError):
        require_cluster(last.address)
        if knock(last.address, last.environment) == "admitted":
            os.environ.update(last.environment)
            return last.address
    notices.append(
        f"MAX could not rejoin the Ray cluster at {last.address}, so every role is on this machine. "
        f"When it is back, run `max3 down` and `max3 up --ray-address {last.address}`."
    )
    return None
