"""The manual's links, and the source's mentions of its pages, lead somewhere."""

import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ("max3", "benchmarks", "training", "notebooks")
FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.+)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links() -> Iterator[tuple[Path, Path, str]]:
    """Each with the file that has it, and the folder that it is relative to."""
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", FENCED.sub("", page.read_text("utf-8"))):
            yield page, page.parent, link
    for file in (file for folder in SOURCE for file in (ROOT / folder).rglob("*")):
        if file.suffix in (".py", ".toml", ".md", ".js", ".html", ".ipynb"):
            for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", file.read_text("utf-8")):
                yield file, ROOT, link


def resolves(file: Path, folder: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = folder / path if path else file
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_to_a_page_or_a_heading_resolves():
    found = list(links())
    assert {file.suffix for file, _, _ in found} >= {".md", ".py"}
    broken = [f"{file.relative_to(ROOT)}: {link}" for file, folder, link in found if not resolves(file, folder, link)]
    assert not broken, "\n".join(broken)
