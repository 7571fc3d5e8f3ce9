from contextlib import ExitStack

import pytest

from max3.interfaces.wyoming.identity import Identity
from max3.interfaces.wyoming.services import Services
from tests.interfaces.local import resident_of
from tests.interfaces.wyoming.assistant import serving


@pytest.fixture
def serve(household, transcriber, synthesizer, caplog, capfd):
    """Always on loopback, whatever the identity is told. Nothing may be logged or printed meanwhile."""
    with ExitStack() as stack:

        def serve(member=None, is_exposed=False):
            services = Services(lambda: resident_of(household), Identity(member, is_exposed), transcriber, synthesizer)
            return stack.enter_context(serving(services))

        yield serve
    assert caplog.get_records("call") + caplog.records == []
    assert capfd.readouterr() == ("", "")
