"""What the stand-ins know. The records are model-written: but for a few places, nothing in them exists."""

from datetime import date

# Title: description and extract, or the title that it redirects to.
ARTICLES = {
    "Orla Venn": (
        "Irish cartographer (1901–1984)",
        "Orla M. Venn was an Irish cartographer who charted the tides of St. Brannock Sound. She taught at Galway for "
        "thirty years. In 1931 she married the painter Tomas Reel.",
    ),
    "Venn": "Orla Venn",
    "Glass Harbour": ("1998 film", "Glass Harbour is a 1998 drama film directed by Ines Calloway. It won no prizes."),
    "Quillow": (None, "Quillow may refer to:"),
    "Pim Sallow": "The Marsh Owls",
    "The Marsh Owls": ("Welsh band", "The Marsh Owls were a Welsh folk band formed in Bangor in 1971."),
    "Either/Or Bridge": ("Footbridge", "The Either/Or Bridge is a footbridge over the Lenn."),
    "Q# Minor": ("Album", "Q# Minor is an album."),
    "Zembla": ("Island country", "Zembla is an island country in the far north. Its capital is Onhava."),
}


def claim(pid, kind, value, rank="normal"):
    shape = {"wikibase-item": "wikibase-entityid", "time": "time", "quantity": "quantity"}[kind]
    snak = {"snaktype": "value", "property": pid, "datatype": kind, "datavalue": {"type": shape, "value": value}}
    return {"mainsnak": snak, "type": "statement", "rank": rank}


def link(pid, qid, rank="normal"):
    return claim(pid, "wikibase-item", {"entity-type": "item", "numeric-id": int(qid[1:]), "id": qid}, rank)


def moment(pid, day):
    calendar = "http://www.wikidata.org/entity/Q1985727"
    return claim(pid, "time", {"time": f"+{day}T00:00:00Z", "precision": 11, "timezone": 0, "calendarmodel": calendar})


def amount(pid, number, rank="normal"):
    return claim(pid, "quantity", {"amount": f"+{number}", "unit": "1"}, rank)


CAST = {f"Q9100{n:02}": f"Extra {n}" for n in range(60)}  # more labels than one request may ask for
# ID: label, description, claims.
ITEMS = {
    "Q900001": (
        "Orla Venn",
        "Irish cartographer",
        [link("P31", "Q5"), moment("P569", "1901-03-04"), link("P19", "Q900020")],
    ),
    "Q900002": ("Orla Venn", "Scottish curler", [link("P31", "Q5"), moment("P570", "1950-01-02")]),
    "Q900003": ("Glass Harbour", "Wikimedia disambiguation page", [link("P31", "Q4167410")]),
    "Q900004": ("Glass Harbour", "bay in Zembla", [link("P17", "Q900007")]),
    "Q900005": (
        "Glass Harbour",
        "1998 film",
        [link("P31", "Q11424"), *(link("P161", q) for q in CAST), link("P57", "Q900006")],
    ),
    "Q900006": ("Ines Calloway", "film director", [link("P31", "Q5")]),
    "Q900007": (
        "Zembla",
        "island country",
        [
            *(
                link("P31", "Q6256"),
                link("P36", "Q900020"),
                link("P36", "Q900021", "deprecated"),
                link("P163", "Q900022"),
            ),
            *(amount("P1082", 51000), amount("P1082", 64000, "preferred")),
        ],
    ),
    "Q900008": ("Quillow Castle", "ruin", []),
}
LABELS = CAST | {
    "Q5": "human",
    "Q11424": "film",
    "Q6256": "country",
    "Q4167410": "Wikimedia disambiguation page",
    "Q900020": "Onhava",
    "Q900021": "Kobaltana",
    "Q900022": "Waxwing Banner",
    "P163": "flag",
    "P17": "country",
    "P31": "instance of",
    "P569": "date of birth",
    "P570": "date of death",
    "P19": "place of birth",
    "P57": "director",
    "P161": "cast member",
    "P36": "capital",
    "P1082": "population",
}

FORM_OF = (
    '<span class="form-of-definition use-with-mention">plural of <span class="form-of-definition-link">'
    '<i class="Latn mention" lang="en"><a rel="mw:WikiLink" href="/wiki/glimmet#English" title="glimmet">glimmet</a>'
    "</i></span></span>"
)
# Word: language code, language, part of speech, and each definition with its examples.
WORDS = {
    "snorfle": [
        ("en", "Translingual", "Symbol", [("A code for the Snorf language.",)]),
        (
            "en",
            "English",
            "Verb",
            [
                ("",),
                (
                    '<style>.x{color:red}</style>To <a href="/wiki/sniff">sniff</a> &amp; snort.'
                    "<ol><li>Of a pig.</li></ol>",
                    "The dog <b>snorfled</b> at the door.",
                ),
            ],
        ),
        ("en", "English", "Noun", [("A muffled laugh.",)]),
    ],
    "glimmet": [("en", "English", "Noun", [("A small gleam on water.",)])],
    "glimmets": [("en", "English", "Noun", [(FORM_OF,)])],
    "Glimmet": [("de", "German", "Noun", [("ember",)])],
    "trasnoque": [("es", "Spanish", "Noun", [("a sleepless night",)])],
}

TODAY = date(2031, 3, 5)  # a Wednesday, west of the date line's far side
# Name, feature code, region, country, its code, time zone, latitude (which is also the day's low, in °C).
PLACES = [
    ("Paris", "PPLC", "Île-de-France", "France", "FR", "Europe/Paris", 8),
    ("Paris", "PPLA2", "Texas", "United States", "US", "America/Chicago", 20),
    ("Parisot", "PPL", "Occitanie", "France", "FR", "Europe/Paris", 9),
    ("Wellington", "PPLC", "Wellington", "New Zealand", "NZ", "Pacific/Auckland", 12),
    ("Leeds", "PPLA2", "England", "United Kingdom", "GB", "Europe/London", 3),
    ("Zembla", "PCLI", None, "Zembla", "ZZ", "Europe/Oslo", -4),
]

OWLS, TRIBUTE, PIM, ADA = (f"00000000-0000-4000-8000-00000000000{n}" for n in range(1, 5))
ARTISTS = {
    OWLS: {
        "name": "The Marsh Owls",
        "type": "Group",
        "area": {"name": "Wales"},
        "life-span": {"begin": "1971", "end": "1983-06", "ended": True},
    },
    TRIBUTE: {"name": "The Marsh Owls Tribute", "type": "Group", "life-span": {"ended": None}},
    PIM: {"name": "Pim Sallow", "type": "Person", "life-span": {"begin": "1949-02-11", "ended": None}},
    ADA: {"name": "Ada Thrush", "type": "Person", "life-span": {"ended": None}},
}
MEMBERS = {OWLS: [(PIM, "guitar"), (PIM, "lead vocals"), (ADA, "drums (drum set)")]}
# Title, artist, first release, number of releases, and for an album its secondary types.
RECORDINGS = [
    ("Paper Lanterns", TRIBUTE, "2004", 1),
    ("Paper Lanterns", OWLS, "1990-01-01", 2),
    ("Paper Lanterns", OWLS, "1974-05-17", 6),
    ("Paper Lanterns at Dawn", PIM, "1960", 40),
    ("Wait by the Weir", PIM, "1985", 3),
]
ALBUMS = [
    ("Low Water", OWLS, "1974-05-17", 12, []),
    ("Reed Songs", OWLS, "1972", 6, []),
    ("Owls Alive", OWLS, "1984", 2, ["Live"]),
    ("Glass Harbour", TRIBUTE, "2011", 1, []),
]
# Title, author, first published, editions, pages.
BOOKS = [
    ("The Salt Orchard: A Study Guide", "Crib Notes", 2009, 30, 60),
    ("Salt Orchard", "Hal Dunmore", 2015, 1, None),
    ("The Salt Orchard", "Maren Tolliver", 1962, 24, 312),
    ("Winter Ferry", "Maren Tolliver", 1968, 9, None),
    ("Paper Lanterns", "Hal Dunmore", 2019, 1, 90),
]
# Number, date, title, authors, abstract.
PAPERS = [
    (
        "3001.00042",
        "2030-01-07",
        "Tidal Lattices Are\n  All You Need",
        ["Noor Hale", "Wen Ostrow"],
        "We fold tides. It works.",
    ),
    ("3102.01234", "2031-02-11", "Melting Tidal Lattices", ["Wen Ostrow"], "They melt when x < 3 & y > 2."),
]
# RxCUI: name, term type, related RxCUIs.
DRUGS = {
    "9000001": ("Zorbitol", "BN", ["9000002"]),
    "9000002": ("velastatin", "IN", ["9000001", "9000003"]),
    "9000003": ("Duozorb", "BN", ["9000002", "9000004"]),
    "9000004": ("honey", "IN", ["9000003"]),
}
