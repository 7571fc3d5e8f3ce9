"""What runs aside. The orchestrator only names these, so it never loads the readers or emotion's nets for them."""

from pathlib import Path

from max3.events.books import Book, Volume


def study(path: Path) -> Book:
    from max3.actors.skills.library.study import study

    return study(path)


def browse(folder: Path, stamps: dict[str, str]) -> list[Volume]:
    from max3.actors.skills.library.study import browse

    return browse(folder, stamps)
