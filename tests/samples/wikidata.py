"""Made-up entities in Wikidata's JSON, with its real properties and classes."""

import json

URI = "http://www.wikidata.org/entity/"


def time(stamp, precision=None, calendar="Q1985727"):
    """From "1815-12-10", "1815" or "-44-03-15"."""
    year, month, day = [*stamp.lstrip("-").split("-"), "00", "00"][:3]
    text = f"{'-' if stamp.startswith('-') else '+'}{year:0>4}-{month}-{day}T00:00:00Z"
    precision = precision or 9 + stamp.lstrip("-").count("-")
    return {"type": "time", "value": {"time": text, "precision": precision, "calendarmodel": URI + calendar}}


def amount(number, unit=None):
    return {"type": "quantity", "value": {"amount": f"{number:+}", "unit": URI + unit if unit else "1"}}


def text(words, language="en"):
    return {"type": "monolingualtext", "value": {"text": words, "language": language}}


def snak(value):
    if value in ("novalue", "somevalue"):
        return {"snaktype": value}
    if isinstance(value, str):
        is_item = value[0] == "Q" and value[1:].isdigit()
        value = {"type": "wikibase-entityid", "value": {"id": value}} if is_item else {"type": "string", "value": value}
    return {"snaktype": "value", "datavalue": value}


def claim(value, rank="normal", **qualifiers):
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": {p: [snak(v)] for p, v in qualifiers.items()}}


def entity(name, label, description=None, aliases=(), language="en", **claims):
    listed = {prop: values if isinstance(values, list) else [values] for prop, values in claims.items()}
    return {
        "type": "item" if name[0] == "Q" else "property",
        "id": name,
        "labels": {language: {"language": language, "value": label}},
        "descriptions": {"en": {"language": "en", "value": description}} if description else [],
        "aliases": {"en": [{"language": "en", "value": alias} for alias in aliases]},
        "claims": {
            p: [v if isinstance(v, dict) and "mainsnak" in v else claim(v) for v in vs] for p, vs in listed.items()
        },
    }


def dump(entities):
    return "[\n" + ",\n".join(map(json.dumps, entities)) + "\n]\n"


def edge(relation, start, end, weight=1.0):
    """A line of ConceptNet's."""
    start, end = (term if term.startswith("/") else f"/c/en/{term}" for term in (start, end))
    return f"/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{json.dumps({'weight': weight})}\n"


WRITER = entity(
    "Q900000001",
    "Orla Venn",
    "Irish novelist",
    P31="Q5",
    P569=[time("1901-03-09"), claim(time("1899"), "deprecated")],
    P570=time("1984-02-01"),
    P19="Q1761",
    P20="Q900000004",
    P27="Q27",
    P106=["Q6625963", "Q49757"],
    P26=[claim("Q900000005", P580=time("1925"), P582=time("1931")), claim("Q900000006", P580=time("1940"))],
    P40="novalue",
    P22="somevalue",
    P25="Q900000009",
    P69="Q34433",
    P509="Q12192",
    P166=claim("Q37922", P585=time("1961")),
    P2048=amount(1.68, "Q11573"),
)
BOOK = entity(
    "Q900000002",
    "The Salt Road",
    "1934 novel",
    P31="Q8261",
    P50="Q900000001",
    P577=time("1934-05"),
    P407="Q1860",
    P1104=amount(312),
)
FIRM = entity(
    "Q900000003",
    "Brightwell",
    "maker of lamps",
    ["Brightwell Ltd"],
    P31="Q4830453",
    P571=time("1952-06-02"),
    P112="Q900000005",
    P159="Q18125",
    P169=[
        claim("Q900000005", "preferred", P580=time("1952"), P582=time("1980")),
        claim("Q900000006", P580=time("1981")),
    ],
    P1128=[claim(amount(900), P585=time("2010")), claim(amount(1200), P585=time("2020"))],
    P856="https://brightwell.example",
    P900001="BW-7",
)
TOWN = entity(
    "Q900000004",
    "Karsby",
    "town in Norway",
    P31="Q3957",
    P17="Q20",
    P1082=[claim(amount(4100), P585=time("2016-01-01")), claim(amount(4350), P585=time("2021-01-01"))],
    P2046=amount(250, "Q35852"),
    P2044=amount(12, "Q11573"),
    P625={"type": "globecoordinate", "value": {"latitude": 60.5, "longitude": -5.25, "globe": URI + "Q2"}},
)
OTHERS = [
    entity("Q900000005", "Tam Reddy", "industrialist", P31="Q5"),
    entity("Q900000006", "Jun Okabe", language="mul", P31="Q5"),
    entity("P900001", "lamp registry code", "identifier of a maker of lamps"),
    entity("Q900000007", "marsh pipit", "species of bird", P225="Anthus palustris", P141="Q278113"),
    entity("Q900000008", "velanol", "chemical compound", P274="C₄H₉NO", P2102=amount(141.5, "Q25267"), P231="000-11-2"),
    entity("Q900000009", "Maud Venn", "midwife", P31="Q5"),
    entity(
        "Q900000010", "Night Ferry", "1971 film", P31="Q11424", P57="Q900000006", P161=["Q900000005", "Q900000099"],
        P577=[time("1971-10-08")], P2047=amount(104, "Q7727"), P136="Q130232", P144="Q900000002",
    ),
]  # fmt: skip
ALL = [WRITER, BOOK, FIRM, TOWN, *OTHERS]
EDGES = "".join(
    [
        edge("UsedFor", "knife", "cutting", 4.0),
        edge("UsedFor", "knife/n", "spreading_butter", 2.0),
        edge("AtLocation", "knife", "drawer", 2.0),
        edge("CapableOf", "bird", "fly", 6.0),
        edge("NotCapableOf", "penguin", "fly", 2.0),
        edge("CapableOf", "penguin", "swim", 0.5),
        edge("Antonym", "damp/a", "arid"),
        edge("IsA", "zither/n/wn/artifact", "stringed_instrument"),
        edge("MadeOf", "bottle", "glass", 2.0),
        edge("HasA", "bird", "wings", 2.0),
        edge("Desires", "cat", "milk", 2.0),
        edge("NotDesires", "cat", "bath", 2.0),
        edge("Causes", "exercise", "sweat", 2.0),
        edge("HasPrerequisite", "bake_bread", "flour", 2.0),
        edge("Synonym", "knife", "/c/fr/couteau"),
        edge("UsedFor", "knife", "combing", -1.0),
    ]
)
