"""Each view's time to usable, on a real resident with its starter knowledge: `python -m benchmarks.console`."""

import argparse
import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from max3 import Resident
from tests.interfaces.console.served import launch

VIEWS = ("chat", "memory", "brain", "people", "system")
VIEWS += tuple(f"brain/{panel}" for panel in ("learner", "gaps", "emotion", "lenses", "review"))
THEMES = ("light", "dark", "phosphor")
DESK, PHONE = {"width": 1280, "height": 1000}, {"width": 360, "height": 740}
IDLE_S = 20
# A made-up household, model-written, so that no view is empty.
TOLD = (
    ("ben", "The wifi password is on the fridge"),
    ("ben", "Share that with everyone"),
    ("ben", "Add oat milk and lemons to the shopping list"),
    ("ana", "My sister Ines lives in Porto"),
    ("ana", "My passport is in the blue folder"),
    ("ana", "I am allergic to penicillin"),
    ("ana", "My dentist is Dr Okafor"),
    ("ana", "I had a lovely walk along the river today"),
    ("ana", "Add coffee to the shopping list"),
    ("ana", "Who won the cup in Portugal last year?"),
    ("ana", "Remind me to water the ferns every Sunday at 9am"),
    ("ana", "Where is my passport?"),
    ("ana", "What is the capital of the country that Porto is in?"),
)
# By the page's own clock: from the start of the navigation to the first frame after the view says that it is usable.
STOPWATCH = """
window.usable = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector("main[data-ready]")) requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] }));
"""


def opened(page: Page, origin: str, path: str) -> float:
    """A whole page load, with nothing cached. In milliseconds."""
    page.goto("about:blank")
    page.goto(f"{origin}/#/{path}")
    page.wait_for_selector("main[data-ready]")
    took = page.evaluate("window.usable")
    if page.locator(".failure").count():
        raise SystemExit(f"{path} failed: {page.locator('.failure').first.inner_text()}")
    return float(took)


def photograph(page: Page, origin: str, paths: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        name = "-".join(path.split("/")[:2])
        for size, themes in ((DESK, THEMES), (PHONE, THEMES[:1])):
            page.set_viewport_size(size)
            opened(page, origin, path)
            if path == "chat":
                page.locator(".chat-why summary").last.click()
            for theme in themes:
                page.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
                page.evaluate("dispatchEvent(new Event('themechange'))")
                page.wait_for_timeout(700)  # for a layout to settle
                page.screenshot(path=folder / f"{name}-{'phone' if size is PHONE else theme}.png")


def measure(resident: Resident, rounds: int, screenshots: Path | None) -> None:
    if not resident.memories():
        for user, text in TOLD:
            resident.ask(text, user=user)
    link = resident.console_link()
    origin = link.partition("/signin")[0]
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=DESK)
        page.add_init_script(STOPWATCH)
        page.goto(link + "#/api")  # which asks for nothing that would warm a view
        for view in VIEWS if rounds else ():
            first, *later = (opened(page, origin, view) for _ in range(rounds + 1))
            print(
                f"{view:13} first {first:5.0f} ms, then median {statistics.median(later):5.0f}, worst {max(later):5.0f}"
            )
        if rounds:
            opened(page, origin, "chat")
            console = psutil.Process(json.loads((resident.home.console / "record.json").read_text())[0])
            console.cpu_percent()
            time.sleep(IDLE_S)
            print(f"idle with Chat open: {console.cpu_percent():.1f}% of a core, {console.memory_info().rss >> 20} MB")
            print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        if screenshots:
            proof = {"Max3-Proof": page.evaluate("localStorage.proof")}
            turn = page.request.get(f"{origin}/api/chat/turns", headers=proof).json()[-1]["correlation_id"]
            photograph(page, origin, [*VIEWS, f"system/turn/{turn}"], screenshots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="loads of each view after its first")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save each view, in each theme and on a phone")
    parser.add_argument("--home", type=Path, help="a scratch home to use again, which is left running")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        resident = Resident(arguments.home or Path(folder) / "home", "ana")
        try:
            measure(resident, arguments.rounds, arguments.screenshots)
        finally:
            if not arguments.home:
                resident.down()


if __name__ == "__main__":
    main()
