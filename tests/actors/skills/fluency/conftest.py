import json
from itertools import count

import pytest

from tests.household import Household
from tests.stand_ins.models import Raw, Scripted

SHAPES = {"Reading": "understand", "Facts": "extract", "Ruling": "judge", "Summary": "summarise", "Opinion": "consult"}


class Model(Scripted):
    """`says` holds a reply, or a function of the prompt's data, for each use. Other uses get the wrong shape."""

    def __init__(self):
        super().__init__(self._reply)
        self.says, self.asked = {}, []

    def _reply(self, body):
        data = json.loads(body["messages"][-1]["content"])
        title = body["response_format"]["json_schema"]["schema"]["title"]
        use = SHAPES.get(title) or ("phrase" if "evidence" in data else "chat")
        self.asked.append((use, data))
        said = self.says.get(use, {})
        return said(data) if callable(said) and not isinstance(said, Raw) else said


@pytest.fixture
def model():
    with Model() as made:
        yield made


@pytest.fixture
def housed(tmp_path, model, keep):
    """Makes a household whose local model is `model`."""
    numbers = count()

    def make(cloud=None, **llm):
        llm = {"url": model.url, "timeout_s": 120, **llm}
        return keep(Household(tmp_path / f"home{next(numbers)}", llm=llm, cloud=cloud or {}))

    return make
