"""One run of a node's Ray, for `max3 node`. It prints one line, and lasts until its input closes or a daemon dies.

`ray start` would look for its own address through a public DNS server, even when it has been given one.
"""

import os
import select
import sys
from pathlib import Path

from max3.actors.runtime.roles.membership import READY
from max3.config.offline import stay_offline

WATCH_S = 1


def main(folder: str, own_ip: str, address: str, *roles: str) -> None:
    """With no role, it is the head."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as report:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # or the daemons would hold the report open
        stay_offline()
        from max3.actors.runtime import cluster

        try:
            is_whole = cluster.start_node(Path(folder), own_ip, address, roles)
        except Exception as error:  # nothing personal has come here yet
            report.write(" ".join(str(error).split()))
            return
        report.write(READY)
    while is_whole() and not select.select([sys.stdin], [], [], WATCH_S)[0]:
        pass


if __name__ == "__main__":
    main(*sys.argv[1:])
