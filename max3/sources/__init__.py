"""One reader per knowledge source or file format."""

from collections.abc import Callable
from pathlib import Path

from max3.config.errors import MaxError
from max3.events.knowledge import Origin
from max3.sources.geonames import read_geonames
from max3.sources.reading import Reading
from max3.sources.triples import read_triples
from max3.sources.wordnet import read_wordnet

READERS: dict[str, Callable[[Path | None], Reading]] = {
    "triples": read_triples,
    "geonames": read_geonames,
    "wordnet": read_wordnet,
}
STARTER = (Origin(format="geonames", source="GeoNames"), Origin(format="wordnet", source="WordNet"))


def origin_of(path: str | None, format_name: str | None, source: str | None) -> Origin:
    """What an `ingest` asks for, with the defaults filled in."""
    format_name = (format_name or "triples").lower()
    if format_name not in READERS:
        raise MaxError(f"There is no format {format_name!r}. The formats are {', '.join(READERS)}.")
    usual = next((origin.source for origin in STARTER if origin.format == format_name), Path(path or "").name)
    source = " ".join((source or "").split()) or usual
    if any(source.lower() == origin.source.lower() and format_name != origin.format for origin in STARTER):
        raise MaxError(f"{source} is the name of a starter source. Give another with --source.")
    if len(source) > 255:
        raise MaxError("That source's name is longer than 255 characters. Give a shorter one with --source.")
    return Origin(format=format_name, source=source, path=path)


def is_personal(origin: Origin) -> bool:
    """Whether it always belongs to a member, even when none is named."""
    return origin.format not in READERS


def read(origin: Origin) -> Reading:
    return READERS[origin.format](Path(origin.path) if origin.path else None)
