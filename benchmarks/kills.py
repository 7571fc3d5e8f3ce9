"""Kill -9 the log's writer during appends, again and again: python -m benchmarks.kills [KILLS]"""

import argparse
import tempfile
from pathlib import Path

from max3.config.home import Home
from tests.storage.log.crashes import survive_kills


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        outcome = survive_kills(Home(Path(folder)), options.kills, options.seed)
    print(f"{options.kills} kills, {outcome.acknowledged:,} acknowledged requests, {outcome.segments:,} segments.")
    print("No acknowledged event was lost, none was stored twice, and every start recovered unaided.")
    print(f"Retries of stored but unacknowledged requests, dropped: {outcome.retries_dropped}")
    print(f"Incomplete batches set aside: {outcome.tails_recovered}")


if __name__ == "__main__":
    main()
