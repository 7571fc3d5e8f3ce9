"""The word lists of `cues.toml`."""

import tomllib
from pathlib import Path
from types import SimpleNamespace

from max3.language.words import CLASS, FUNCTION_WORDS

DATA = tomllib.loads(Path(__file__).with_name("cues.toml").read_text("utf-8"))
WORDS = SimpleNamespace(**{name: frozenset(words.split()) for name, words in DATA["words"].items()})
PLAIN_TITLES = frozenset(DATA["titles"]["plain"].split())
PET_NAMES = {pet: name for name, pets in DATA["pet_names"].items() for pet in pets.split()}
INVERSES = {
    kin: dict(zip("mf", other.split(), strict=True)) for kins, other in DATA["inverses"].items() for kin in kins.split()
}
CLOSED: frozenset[str] = FUNCTION_WORDS | WORDS.closed | (CLASS.places - {"home"}) | CLASS.numbers


def _by_sex(table: dict[str, str]) -> dict[str, str]:
    return {word: sex if sex != "either" else "" for sex in ("m", "f", "either") for word in table[sex].split()}


TITLES, KIN = _by_sex(DATA["titles"]), _by_sex(DATA["kin"])  # "m", "f" or ""
