"""A small world with rules to find: people have the nationality and language of the town that they live in."""

from max3.events.envelope import new_id
from tests.interfaces.place import eventually

LANDS = ("Avalon", "Brigadoon", "Camelot", "Dorne", "Elbonia", "Freedonia")
LANGUAGES = ("Avalish", "Brigish", "Camlic", "Dornish", "Elbonian", "Freedonic")
TRADES = ("Anvils", "Bells", "Candles")
NAMES = (
    "Ada",
    "Bo",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Kit",
    "Lou",
    "Mo",
    "Ned",
    "Oz",
)  # in each land
UNTOLD = 2  # of those, the first have no nationality or language on record, and the very first no employer


def person(land, n):
    return f"{NAMES[n]} {land[:3]}son"


def _told_late(land, language, n):
    return [(person(land, n), "nationality", land), (person(land, n), "speaks", language)]


def facts():
    rows = []
    for land, language in zip(LANDS, LANGUAGES, strict=True):
        towns = [f"{side} {land[:3]}ton" for side in ("North", "South", "West")]
        firms = [f"{land[:3]}co {trade}" for trade in TRADES]
        rows += [(land, "capital", towns[0]), (land, "population", str(1000 + 77 * len(rows)))]
        rows += [(town, "located in", land) for town in towns]
        rows += [(firm, "based in", town) for firm, town in zip(firms, towns, strict=True)]
        for n in range(len(NAMES)):
            rows += [(person(land, n), "lives in", towns[n % 3])]
            rows += [(person(land, n), "works at", firms[n % 3])] * (n > 0)
            rows += _told_late(land, language, n) * (n >= UNTOLD)
    return rows


def later_facts():
    return [row for land, language in zip(LANDS, LANGUAGES, strict=True) for row in _told_late(land, language, 1)]


def written(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows))
    return path


def status(household):
    return household.call("learner", "status")


def train(household):
    key = new_id()
    eventually(lambda: not household.call("learner", "train", key).behind)
    return status(household)
