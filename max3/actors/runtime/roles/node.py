"""`ray start` for a second machine, with the same options: python -m max3.actors.runtime.roles.node --address=… …

Ray starts such a node only with the switch that also has it find its own address through a public DNS server, even
when it has been given one. This lifts the first and not the second.
"""

import os
import sys

from max3.config.offline import stay_offline

OWN_ADDRESS = "--node-ip-address="


def main(options: list[str]) -> None:
    address = next((option.removeprefix(OWN_ADDRESS) for option in options if option.startswith(OWN_ADDRESS)), None)
    if not address:
        sys.exit(f"max3: This machine's address is missing. Give it as {OWN_ADDRESS}IP.")
    if os.environ.get("RAY_AUTH_MODE") != "token":
        sys.exit("max3: Without a token, anyone could run code on this node. Set RAY_AUTH_MODE=token.")
    stay_offline()
    from ray._private import ray_constants, services
    from ray.scripts.scripts import start

    ray_constants.ENABLE_RAY_CLUSTER = True  # in this process alone
    services.node_ip_address_from_perspective = lambda *_: address  # type: ignore[attr-defined]
    start(options)


if __name__ == "__main__":
    main(sys.argv[1:])
