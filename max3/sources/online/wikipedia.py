"""Wikipedia: the opening of an article, from the REST API's page summaries."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile
from urllib.parse import quote

from pydantic import Field

from max3.events.vocabulary import WIKIDATA, name_key
from max3.language import lexicon
from max3.language.phrasing import capitalised
from max3.language.words import CLASS, stem, terms, words_of
from max3.sources.online.asking import ASPECTS, about, same_name
from max3.sources.online.facts import Facts
from max3.sources.online.prose import Name, Reply, Text, opening, sentences, without_markup
from max3.sources.online.source import Client, Finding, Query, Source
from max3.sources.wikidata.glossary import ITEM

SITE = "https://en.wikipedia.org"
VERB = re.compile(r" (?:is|was|are|were) (?=an? |the )")  # between an article's names for a thing, and what it is
PRONOUNS = frozenset({"he", "she", "his", "her"})
ENDS_A_NOUN = CLASS.prepositions | {"and"}
NOT_IN_A_TITLE = frozenset("#<>[]|{}%:")  # a colon may be, but it may also name another namespace or wiki


class Namespace(Reply):
    id: int = 0


class Titles(Reply):
    canonical: Name
    normalized: Name


class Summary(Reply):
    type: str
    titles: Titles
    namespace: Namespace = Namespace()
    extract: Text
    extract_html: str = ""
    description: Text = ""
    wikibase_item: str | None = Field(None, pattern=r"^Q\d+$")

    @property
    def category(self) -> str:
        """People are described as "Irish cartographer (born 1951)", but a web browser is no browsing person."""
        head = tuple(takewhile(lambda word: word not in ENDS_A_NOUN, words_of(self.description.partition("(")[0])))
        has_a_life = "(" in self.description or not PRONOUNS.isdisjoint(words_of(self.extract))
        return "person" if head and has_a_life and lexicon.is_a(head[-1], "person", depth=2) else ITEM

    @property
    def text(self) -> str:
        """The plain extract has 10<sup>6</sup> as 106."""
        return without_markup(self.extract_html) if "<sup>" in self.extract_html else self.extract


class Hit(Reply):
    key: Name
    title: Name
    matched_title: str | None = None  # of the redirect that led to it


class Hits(Reply):
    pages: list[Hit]


def path_of(title: str) -> str:
    return quote(title.replace(" ", "_"), safe="")


def fetch(client: Client, query: Query) -> Finding | None:
    replies = (client.json(f"{SITE}/api/rest_v1/page/summary/{path_of(key)}") for key in _titles(client, query.term))
    page = next((Summary.model_validate(reply) for reply in replies if reply is not None), None)
    if page is None or page.type != "standard" or page.namespace.id or not page.extract:
        return None
    title, said = page.titles.normalized, _answer(page.text, query.aspect)
    name = title.partition(" (")[0]
    # A redirect may lead to another name for the thing, or to a larger subject that only mentions it.
    is_the_thing = same_name(name, query.term) or _is_named(query.term, title, sentences(page.text)[0])
    if not said or (query.aspect and not is_the_thing):
        return None
    facts = Facts(SOURCE.trust)
    lead, item = opening(page.text, 1).removesuffix("."), page.wikibase_item and WIKIDATA + page.wikibase_item
    ref = facts.thing(f"wikipedia:{page.titles.canonical}", name, VERB.split(lead, 1)[-1], page.category, item)
    facts.text(ref, "summary", lead)
    if is_the_thing:
        facts.name(ref, query.term)
    else:
        said = f"“{query.term}” is covered under {title}. {said}"
    return Finding(said, f"{SITE}/wiki/{quote(page.titles.canonical)}", facts.reading())


def _titles(client: Client, term: str) -> Iterator[str]:
    """Titles are case-sensitive, and people are not. A search is made only if the title as typed is no page's."""
    if NOT_IN_A_TITLE.isdisjoint(term):
        yield capitalised(term)
    for words in dict.fromkeys([term, term.removeprefix("the ")]):
        if (reply := client.json(f"{SITE}/w/rest.php/v1/search/title", {"q": words, "limit": 10})) is not None:
            hits = Hits.model_validate(reply).pages
            exact = [hit for hit in hits if same_name(hit.title, term) or same_name(hit.matched_title or "", term)]
            yield from (hit.key for hit in exact[:1])


def _is_named(term: str, title: str, lead: str) -> bool:
    """Whether the term is in the title, or among the names with which the article opens."""
    names, *rest = VERB.split(lead)
    wanted = set(map(stem, words_of(term))) - {"the"}
    return any(wanted <= set(map(stem, words_of(text))) for text in (title, names if rest else ""))


def _answer(extract: str, aspect: str) -> str | None:
    """The opening or, for an aspect, the sentence that speaks of it."""
    if not aspect:
        return opening(extract)
    first, *_ = every = sentences(extract)
    for sentence in every:
        if _speaks_of(aspect, sentence):
            return " ".join(opening(each) for each in dict.fromkeys([first, sentence]))
    return None


def _speaks_of(aspect: str, sentence: str) -> bool:
    if aspect not in ASPECTS:
        return set(terms(words_of(sentence))).issuperset(terms(words_of(aspect)))
    cues = ASPECTS[aspect].get("cues", aspect).split(", ")
    return any(cue and f" {cue} " in f" {name_key(sentence)} " for cue in cues)


SOURCE = Source(
    name="wikipedia",
    title="Wikipedia",
    licence="CC BY-SA 4.0",
    trust=0.88,
    time_to_live=timedelta(days=30),
    era="present",
    hosts=("en.wikipedia.org",),
    pause_s=0.5,  # 200 a minute for a client that says who it is
    order=60,
    query=about,
    fetch=fetch,
)
