"""The chat's prompt, above which MAX can speak unasked."""

import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from max3.config.errors import MaxError
from max3.interfaces.cli.output import printable
from max3.interfaces.client import Resident

YOU, MAX = "you> ", click.style("max> ", bold=True)
POLL_S = 1
LAST_POLL_WAIT_S = 5


class Prompt:
    def __init__(self) -> None:
        self.is_terminal = sys.stdin.isatty()
        self._is_editing = False
        if self.is_terminal:
            import readline  # it gives input() editing and history

            self._typed = readline.get_line_buffer

    def read(self) -> str:
        self._is_editing = self.is_terminal and sys.stdout.isatty()
        try:
            return input(YOU if self.is_terminal else "")
        finally:
            self._is_editing = False

    def interject(self, text: str) -> None:
        line = MAX + printable(text)
        if not self._is_editing:
            click.echo(line)
            return
        from rich.cells import cell_len

        columns, typed = shutil.get_terminal_size().columns, self._typed()
        rows = -(-cell_len(click.unstyle(line)) // columns)
        up = rows + cell_len(YOU + typed * (not typed.endswith("\n"))) // columns  # that would be the last line entered
        # Scroll to make room and note the cursor; open rows above the prompt; write there; go back. Nothing is redrawn.
        click.echo("\x1bD" * rows + f"\x1b7\x1b[{up}A\r\x1b[{rows}L{line}\a\x1b8", nl=False)

    @contextmanager
    def delivering(self, resident: Resident) -> Iterator[None]:
        """Print what falls due meanwhile. `resident` is a connection for this alone, since a turn can take a while."""
        is_over = threading.Event()

        def poll() -> None:
            while True:
                with suppress(MaxError):  # the next turn meets the same fault, and says so once
                    for notice in resident.notices():
                        self.interject(notice)
                if is_over.wait(POLL_S):
                    return

        poller = threading.Thread(target=poll, daemon=True)
        poller.start()
        try:
            yield
        finally:
            is_over.set()
            poller.join(LAST_POLL_WAIT_S)  # what it has collected counts as delivered, so it must be shown
