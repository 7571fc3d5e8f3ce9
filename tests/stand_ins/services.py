"""How each service answers, in its published shapes. A request that it would reject is a refusal here too.

The shapes were checked against these, and never against a live service:

- Open-Meteo: its OpenAPI file, and its page on geocoding.
- arXiv: its user manual and terms of use, and error feeds in public clients' tests.
- RxNorm: NLM's page on `findRxcuiByString`, and public clients.
- MusicBrainz: its search documentation, and public clients' tests.
- Open Library and Wiktionary: the source of the services that answer.
- Wikipedia: the reference pages of its summaries and its title search, and two recorded summaries.
- Wikidata: recorded searches in public clients, and four recorded items.
"""

import re
from datetime import timedelta
from typing import Any, NamedTuple
from urllib.parse import quote, unquote
from xml.sax.saxutils import escape

from tests.stand_ins import made_up


class Answer(NamedTuple):
    body: Any
    status: int = 200
    location: str | None = None
    is_refusal: bool = False


def refusal(body, status=400):
    return Answer(body, status, is_refusal=True)


def has(text, phrase):
    words, wanted = (" ".join(re.findall(r"\w+", each.lower())) for each in (text, phrase))
    return f" {wanted} " in f" {words} "


NO_PAGE = Answer({"type": "https://mediawiki.org/wiki/HyperSwitch/errors/not_found", "title": "Not found."}, 404)


def summary(path, _):
    title = unquote(path).replace("_", " ")
    if "/" in path:
        return NO_PAGE._replace(is_refusal=True)
    if set(title) & set("<>[]|{}"):
        return refusal({"title": "title-invalid-characters"})
    if (article := made_up.ARTICLES.get(title)) is None:
        return NO_PAGE
    if isinstance(article, str):
        return Answer("", 302, quote(article.replace(" ", "_"), safe=""))
    titles = {"canonical": title.replace(" ", "_"), "normalized": title, "display": title}
    page = {"title": title, "titles": titles, "namespace": {"id": 0, "text": ""}, "extract": article[1]}
    items = (qid for qid, item in made_up.ITEMS.items() if item[0] == title and item[1].lower() in str(article).lower())
    page |= {"wikibase_item": qid} if (qid := next(items, None)) else {}
    return Answer(
        page | ({"type": "standard", "description": article[0]} if article[0] else {"type": "disambiguation"})
    )


def title_search(_, params):
    if not params.get("q") or not 1 <= int(params.get("limit", 50)) <= 100:
        return refusal({"error": "parameter-validation-failed"})
    found = [(t, a if isinstance(a, str) else t) for t, a in made_up.ARTICLES.items()]
    pages = [
        {"id": 1, "key": to.replace(" ", "_"), "title": to, "matched_title": None if to == title else title}
        for title, to in found
        if title.lower().startswith(params["q"].lower())
    ]
    return Answer({"pages": pages})


def definition(path, _):
    reply = {}
    for code, language, part, senses in made_up.WORDS.get(unquote(path).replace("_", " "), ()):
        senses = [{"definition": text} | ({"examples": examples} if examples else {}) for text, *examples in senses]
        reply.setdefault(code, []).append({"partOfSpeech": part, "language": language, "definitions": senses})
    return Answer(reply) if reply else NO_PAGE._replace(is_refusal="/" in path)


def wikibase(_, params):
    """Its errors come with status 200."""
    ids = params.get("ids", "").split("|")
    if params.get("format") != "json":
        return refusal("<!DOCTYPE html><title>MediaWiki API result</title>", 200)
    if params.get("action") == "wbsearchentities" and params.get("search") and params.get("language"):
        hits = [
            {
                "id": qid,
                "label": label,
                "description": about,
                "match": {"type": "label", "language": "en", "text": label},
            }
            for qid, (label, about, _) in made_up.ITEMS.items()
            if label.lower().startswith(params["search"].lower())
        ]
        return Answer({"searchinfo": {"search": params["search"]}, "search": hits, "success": 1})
    if params.get("action") == "wbgetentities" and len(ids) <= 50 and all(re.fullmatch(r"[QP]\d+", i) for i in ids):
        return Answer({"entities": {i: _entity(i, params.get("props", "").split("|")) for i in ids}, "success": 1})
    return refusal({"error": {"code": "toomanyvalues" if len(ids) > 50 else "param-missing", "info": "Bad."}}, 200)


def _entity(qid, props):
    label, about, claims = made_up.ITEMS.get(qid) or (made_up.LABELS.get(qid), None, [])
    if not label:
        return {"id": qid, "missing": ""}
    language = "mul" if qid == "Q900006" else "en"  # many names have only the label for all languages
    parts = {
        "labels": {language: {"language": language, "value": label}},
        "descriptions": {"en": {"language": "en", "value": about}} if about else {},
        "aliases": {},
        "sitelinks": {"enwiki": {"site": "enwiki", "title": label, "badges": []}},
        "claims": {},
    }
    for claim in claims:
        parts["claims"].setdefault(claim["mainsnak"]["property"], []).append(claim)
    return {"type": "item" if qid[0] == "Q" else "property", "id": qid} | {p: parts[p] for p in props if p in parts}


def geocoding(_, params):
    """It matches the start of a name, knows nothing of "Paris, Texas", and leaves out whatever is empty."""
    if "name" not in params or not 1 <= int(params.get("count", 10)) <= 100:
        return refusal({"error": True, "reason": "Parameter count must be between 1 and 100."})
    fields = ("name", "feature_code", "admin1", "country", "country_code", "timezone", "latitude")
    found = [place for place in made_up.PLACES if place[0].lower().startswith(params["name"].lower())]
    results = [{"id": 1, "longitude": 1.5} | {k: v for k, v in zip(fields, row, strict=True) if v} for row in found]
    return Answer({"generationtime_ms": 0.5} | ({"results": results} if results else {}))


def forecast(_, params):
    """Each day is a degree warmer. It rains on the second, from noon, and snows on the fourth."""
    count, is_american = int(params.get("forecast_days", 7)), params.get("temperature_unit") == "fahrenheit"
    if not {"latitude", "longitude"} <= params.keys() or count > 16:
        return refusal({"error": True, "reason": "Parameter 'latitude' and 'longitude' must be given"})
    low = float(params["latitude"])
    zone = next(place[5] for place in made_up.PLACES if place[6] == low) if params.get("timezone") == "auto" else "GMT"
    days = [made_up.TODAY + timedelta(n + (zone == "Pacific/Auckland")) for n in range(count)]
    hours = [(n, hour) for n in range(count) for hour in range(24)]

    def degrees(above):
        return (low + above) * 1.8 + 32 if is_american else low + above

    known = {
        "current": {
            "time": f"{days[0]}T09:15",
            "temperature_2m": degrees(2.4),
            "weather_code": 3,
            "wind_speed_10m": 11.2,
            "relative_humidity_2m": 71,
        },
        "daily": {
            "time": [str(day) for day in days],
            "weather_code": [{1: 63, 3: 73}.get(n, 2) for n in range(count)],
            "temperature_2m_min": [degrees(n) for n in range(count)],
            "temperature_2m_max": [degrees(n + 6) for n in range(count)],
            "precipitation_probability_max": [{1: 80, 3: 60}.get(n, 5) if n < 10 else None for n in range(count)],
            "wind_speed_10m_max": [20.0 + n for n in range(count)],
            "uv_index_max": [3.2] * count,
            "sunrise": [f"{day}T06:41" for day in days],
            "sunset": [f"{day}T18:07" for day in days],
        },
        "hourly": {
            "time": [f"{days[n]}T{hour:02}:00" for n, hour in hours],
            "weather_code": [63 if n == 1 and hour >= 12 else 2 for n, hour in hours],
            "temperature_2m": [degrees(n + 6 - abs(hour - 12) / 2) for n, hour in hours],
            "precipitation_probability": [80 if n == 1 and hour >= 12 else 5 for n, hour in hours],
            "wind_speed_10m": [10.0] * len(hours),
        },
    }
    reply = {"latitude": low, "longitude": 1.5, "timezone": zone}
    for section in known.keys() & params.keys():
        if unknown := set(params[section].split(",")) - known[section].keys():
            return refusal({"error": True, "reason": f"Cannot initialize from invalid String value {min(unknown)}"})
        reply[section] = {name: known[section][name] for name in ("time", *params[section].split(","))}
    return Answer(reply)


CLAUSE = r'(\w+):(?:"((?:[^"\\]|\\.)*)"|([\w-]+))'


def clauses(query, fields):
    """The fields and phrases of `a:"b" AND c:d`. None for any other syntax."""
    if not re.fullmatch(rf"{CLAUSE}(?: (?:AND|OR) {CLAUSE})*", query):
        return None
    found = {field: re.sub(r"\\(.)", r"\1", phrase) or word for field, phrase, word in re.findall(CLAUSE, query)}
    return found if found.keys() <= set(fields.split()) else None


def musicbrainz(path, params):
    kind, _, mbid = path.partition("/")
    if params.get("fmt") != "json":
        return refusal('<?xml version="1.0"?><metadata/>', 200)
    if mbid:
        if mbid not in made_up.ARTISTS or params.get("inc", "artist-rels") != "artist-rels":
            return refusal({"error": "Invalid mbid."})
        member = {"type": "member of band", "direction": "backward", "target-type": "artist", "ended": False}
        links = [member | {"artist": _artist(who), "attributes": [on]} for who, on in made_up.MEMBERS.get(mbid, ())]
        return Answer(_artist(mbid) | ({"relations": links} if "inc" in params else {}))
    fields = {"artist": "artist", "recording": "recording artist arid status"}
    asked = clauses(params.get("query", ""), fields.get(kind, "releasegroup artist arid primarytype status"))
    if not asked or not 1 <= int(params.get("limit", 25)) <= 100:
        return refusal({"error": "Invalid query."})
    if kind == "artist":
        found = [_artist(i) for i, each in reversed(made_up.ARTISTS.items()) if has(each["name"], asked["artist"])]
    else:
        found = [
            _release(kind, n, *row)
            for n, row in enumerate(made_up.RECORDINGS if kind == "recording" else made_up.ALBUMS)
            if has(row[0], asked.get(kind.replace("-", ""), row[0])) and asked.get("arid", row[1]) == row[1]
            if "artist" not in asked or has(made_up.ARTISTS[row[1]]["name"], asked["artist"])
        ]
    return Answer({"count": len(found), "offset": 0, f"{kind}s": [each | {"score": 100} for each in found]})


def _artist(mbid):
    return {"id": mbid} | made_up.ARTISTS[mbid]


def _release(kind, n, title, artist, day, releases, secondary=None):
    name = made_up.ARTISTS[artist]["name"]
    return {
        "id": f"00000000-0000-4000-8000-{len(kind):06}{n:06}",
        "title": title,
        "first-release-date": day,
        "artist-credit": [{"name": name, "artist": {"id": artist, "name": name}}],
        "releases": [{"id": str(each), "title": title, "status": "Official"} for each in range(releases)],
        **({} if secondary is None else {"primary-type": "Album", "count": releases}),
        **({"secondary-types": secondary} if secondary else {}),
    }


def open_library(_, params):
    if not params.keys() & {"q", "title", "author"} or params.get("sort", "editions") not in ("editions", "new", "old"):
        return refusal({"detail": "Unprocessable"}, 422)
    docs = [
        {"key": f"/works/OL{n}W", "title": title, "author_name": [author], "author_key": [f"OL{len(author)}A"]}
        | {"first_publish_year": year, "edition_count": editions, "number_of_pages_median": pages}
        for n, (title, author, year, editions, pages) in enumerate(made_up.BOOKS)
        if has(title, params.get("title", title)) and has(author, params.get("author", author))
    ]
    fields = params.get("fields", "key,title,author_name").split(",")
    docs = [{field: doc[field] for field in fields if doc.get(field)} for doc in docs]
    return Answer({"numFound": len(docs), "start": 0, "numFoundExact": True, "docs": docs})


def feed(entries):
    return f'<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


ARXIV_ERROR = feed("<entry><id>http://arxiv.org/api/errors#bad</id><title>Error</title><summary>bad</summary></entry>")


def arxiv(_, params):
    number, asked = params.get("id_list", ""), clauses(params.get("search_query", ""), "ti au abs all")
    is_sorted = params.get("sortBy", "relevance") in ("relevance", "lastUpdatedDate", "submittedDate")
    if not (re.fullmatch(r"\d{4}\.\d{4,5}(v\d+)?", number) if number else asked) or not is_sorted:
        return refusal(ARXIV_ERROR, 200)
    entries = []
    for paper, day, title, authors, abstract in made_up.PAPERS[:: -1 if params.get("sortBy") == "submittedDate" else 1]:
        texts = {"ti": title, "au": " ".join(authors), "abs": abstract, "all": f"{title} {abstract}"}
        if number.startswith(paper) if number else any(has(texts[field], words) for field, words in asked.items()):
            names = "".join(f"<author><name>{name}</name></author>" for name in authors)
            entries.append(
                f"<entry><id>http://arxiv.org/abs/{paper}v1</id><published>{day}T18:00:00Z</published>"
                f"<title>{title}</title><summary>  {escape(abstract)}\n</summary>{names}</entry>"
            )
    return Answer(feed("".join(entries)))


def rxnav(path, params):
    """An unknown name or number is status 200, with an empty object."""

    def concept(rxcui):
        return {"rxcui": rxcui, "name": made_up.DRUGS[rxcui][0], "tty": made_up.DRUGS[rxcui][1], "suppress": "N"}

    if path == "rxcui.json" and params.get("name"):
        found = [rxcui for rxcui, drug in made_up.DRUGS.items() if drug[0].lower() == params["name"].lower()]
        return Answer({"idGroup": {"rxnormId": found} if found else {}})
    if not (route := re.fullmatch(r"rxcui/(\d+)/(properties|related)\.json", path)):
        return refusal("Not found", 404)
    if route[2] == "properties":
        return Answer({"properties": concept(route[1])} if route[1] in made_up.DRUGS else {})
    if not set(types := params.get("tty", "").split(" ")) <= {"IN", "PIN", "MIN", "BN", "SCD", "SBD"}:
        return refusal("Path or Query Parameter error")
    related = [concept(rxcui) for rxcui in (route[1], *made_up.DRUGS[route[1]][2])]
    groups = [(tty, [each for each in related if each["tty"] == tty]) for tty in types]
    groups = [{"tty": tty} | ({"conceptProperties": found} if found else {}) for tty, found in groups]
    return Answer({"relatedGroup": {"rxcui": None, "conceptGroup": groups}})


ROUTES = {
    "/api/rest_v1/page/summary/": ("wikipedia", summary),
    "/w/rest.php/v1/search/title": ("wikipedia", title_search),
    "/api/rest_v1/page/definition/": ("wiktionary", definition),
    "/w/api.php": ("wikidata", wikibase),
    "/v1/search": ("open-meteo", geocoding),
    "/v1/forecast": ("open-meteo", forecast),
    "/ws/2/": ("musicbrainz", musicbrainz),
    "/search.json": ("open-library", open_library),
    "/api/query": ("arxiv", arxiv),
    "/REST/": ("rxnorm", rxnav),
}
