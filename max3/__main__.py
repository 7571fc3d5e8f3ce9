"""The `max3` command's start. Importing is most of a short command's time, so it is spared what it doesn't need."""

import gc
import os


def main() -> None:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")  # looking for them reads every package's metadata
    gc.disable()  # modules are no garbage, now or at the exit
    from max3.interfaces import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
