"""A writer process whose files may not grow past a limit, until the limit is lifted."""

import itertools
import json
import resource
import sys
from pathlib import Path

from max3.config.errors import explain
from max3.config.home import Home
from tests.storage.log.logs import opened, personal, read


def run_out_of_room(home, limit, batch):
    def request(number):
        return [personal(f"{number}/{part}", once=f"{number}/{part}") for part in range(batch)]

    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    ids = []
    with opened(home, 1 << 20) as writer:
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, room[1]))
        for number in itertools.count():
            try:
                ids += [receipt.id for receipt in writer.append(request(number))]
            except OSError as error:
                message = explain(error)
                break
        readable = [event.id for event in read(home)] == ids
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        ids += [receipt.id for receipt in writer.append(request(number)) if not receipt.duplicate]
    return {"ids": ids, "requests": number + 1, "message": message, "readable": readable}


if __name__ == "__main__":
    print(json.dumps(run_out_of_room(Home(Path(sys.argv[1])), *map(int, sys.argv[2:]))))
