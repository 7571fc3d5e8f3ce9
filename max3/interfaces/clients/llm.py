"""`Resident().llm`. None of it starts MAX."""

from collections.abc import Callable

from max3.actors.reports import Progress
from max3.actors.router.report import LlmStatus
from max3.config.settings import load_settings
from max3.interfaces.connection import Connection


class LlmClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._home = connection, connection.home

    def serve(
        self, model: str | None = None, on_progress: Callable[[Progress | None], None] = lambda _: None
    ) -> LlmStatus:
        """Start vLLM, unless it runs, and wait until it answers."""
        from max3.interfaces.serving.control import serve

        serve(self._home, load_settings(self._home).vllm, model, on_progress)
        return self.status()

    def stop(self) -> bool:
        """Whether it was running."""
        from max3.interfaces.serving.control import stop

        return stop(self._home)

    def status(self) -> LlmStatus:
        """A running MAX answers by the settings that it started with."""
        if found := self._connection.call_if_running("llm.status", {}):
            return LlmStatus(**found)
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        from max3.actors.router.survey import survey

        with ThreadPoolExecutor(1) as aside:  # a notebook's own thread already runs a loop
            return aside.submit(asyncio.run, survey(self._home, load_settings(self._home), {})).result()
