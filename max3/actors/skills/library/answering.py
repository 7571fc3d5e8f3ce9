"""Answer a question about a book, and decide what comes first when the household or the world has an answer too."""

from max3.actors.knowledge.answering.reply import GUESSED
from max3.actors.skills.library.asking import BOOK, CHARACTER, QUOTED, Question, Subject, chapter_number
from max3.actors.skills.library.cues import TITLES
from max3.actors.skills.library.holdings import Held, Holdings, key
from max3.actors.skills.library.suggesting import Ranked
from max3.actors.skills.library.telling import Telling, titled
from max3.actors.skills.library.wording import REPLIES, grammar
from max3.actors.turn import Turn
from max3.events.conversation import Answer, Focus, Kind
from max3.language import lexicon
from max3.language.phrasing import listed

INTENT = "book"
CONFIDENCE = 0.8  # it is the book's own word, but read by rules
MOST_MEANT = 3  # books or namesakes that are told of at once
DICTIONARIES = frozenset({"WordNet", "GeoNames"})
OF_THE_WORLD = ("description", "definition")


class Answering:
    def __init__(self, holdings: Holdings) -> None:
        self._holdings = holdings

    def _telling(self, held: Held) -> Telling:
        namesakes = sum(key(other.book.title) == key(held.book.title) for other in self._holdings.books.values())
        return Telling(held.book, titled(held.book) if namesakes > 1 else held.book.title)

    def answer(self, turn: Turn, question: Question) -> Answer:
        books = [subject.held for subject in question.subjects]
        match question.intent:
            case "library":
                books = list(self._holdings.books.values())[::-1]
                names = listed([titled(held.book) for held in books]) if books else ""
                return _answer(REPLIES["library" if books else "nothing_read"].format(books=names), books)
            case "not_read":
                return _answer(REPLIES["not_read"], [], "unknown")
            case "by":
                names = listed([held.book.title for held in books])
                return _answer(REPLIES["by"].format(author=books[0].book.author, books=names), books)
            case "where":
                names = listed([*dict.fromkeys(titled(held.book) for held in books)])
                name = question.subjects[0].people[0].name
                return _answer(self._telling(books[0]).say("where", name=name, books=names), books)
            case "word":  # its meaning is still unknown, and so still a gap
                return _answer(self._telling(books[0]).word(question.slots["word"]), books[:1], "unknown")
            case "quote":
                return self._quote(turn, question.subjects[0])
        subjects = question.subjects[:MOST_MEANT]
        if turn.topic and turn.topic.focus.context.get(BOOK) == books[0].book.id and subjects[0].people:
            subjects = [subject for subject in subjects if subject.held == books[0]]
        told = [(subject.held, text) for subject in subjects if (text := self._told(question, subject))]
        context = {CHARACTER: subjects[0].people[0].name} if subjects[0].people else {}
        if not told:
            kin = question.slots.get("kin", "spouse")
            text = self._telling(books[0]).say("no_kin", name=context[CHARACTER], kin=kin)
            return _answer(text, books[:1], "unknown", context)
        return _answer(" ".join(text for _, text in told), [held for held, _ in told], "answer", context)

    def _told(self, question: Question, subject: Subject) -> str | None:
        telling, slots = self._telling(subject.held), question.slots
        match question.intent:
            case "who" | "what":
                return telling.who(*subject.people)
            case "related":
                return telling.related(*subject.people)
            case "real":
                return telling.say("real", name=subject.people[0].name)
            case "company":
                return telling.company(*subject.people)
            case "kin":
                return telling.kin(subject.people[0], slots["kin"])
            case "spouse":
                return telling.kin(subject.people[0], "husband") or telling.kin(subject.people[0], "wife")
            case "fiction":
                return telling.say("fiction" if subject.held.book.is_story else "no_story")
            case "extreme":
                feelings = grammar().data["lists"]["feeling"].items()
                said = " ".join(slots["feeling"].lower().split())
                return telling.extreme(next((name for name, forms in feelings if said in forms.split("|")), "low"))
            case "chapter":
                return telling.chapter(chapter_number(slots["number"].lower()) or 0)
        plain = (telling.author, telling.read, telling.about, telling.characters, telling.hero, telling.arc)
        told = {each.__name__: each for each in (*plain, telling.chapters, telling.words, telling.morals)}
        return told[question.intent]()

    def _quote(self, turn: Turn, subject: Subject) -> Answer:
        """The best, or the next after the one just given."""
        book, telling, names = subject.held.book, self._telling(subject.held), [each.name for each in subject.people]
        fitting = [n for n, quote in enumerate(book.quotes) if not names or quote.speaker in names]
        if not fitting:
            return _answer(telling.say("no_quote_by" if names else "no_quote", name="".join(names)), [], "unknown")
        before = turn.topic.focus.context if turn.topic else {}
        last = int(before.get(QUOTED, -1)) if before.get(BOOK) == book.id else -1
        number = next((n for n in fitting if n > last), fitting[0])
        context = {QUOTED: str(number)} | ({CHARACTER: names[0]} if names else {})
        if number == last:
            return _answer(telling.say("no_other_quote"), [subject.held], "unknown", context)
        return _answer(telling.quote(book.quotes[number]), [subject.held], "answer", context)

    def beside(self, turn: Turn, question: Question, usual: Answer) -> Answer:
        """The household's own come first. A character comes before a dictionary's word, unless a word is asked for."""
        is_met = usual.kind == "answer" and usual.intent != "nearest" and GUESSED not in usual.focus.context
        if not is_met:
            is_understood = usual.kind in ("ack", "question") and usual.intent != "unclear"
            found = self.answer(turn, question)
            is_idle = found.kind == "unknown" and usual.sources
            return usual if is_understood or is_idle or self._is_an_office(turn, question) else found
        if question.intent not in ("who", "what", "about"):
            return usual
        first, found = question.subjects[0], self.answer(turn, question)
        telling, name = self._telling(first.held), question.slots.get("name") or question.slots.get("book", "")
        if usual.intent not in OF_THE_WORLD or not {each.source for each in usual.sources} <= DICTIONARIES:
            if not first.people or not telling.is_main(first.people[0]):
                return usual
            return _both(usual, _answer(telling.say("also", name=first.people[0].name), [first.held]))
        is_word = lexicon.is_common(name.lower().removeprefix("the "))
        is_topic = bool(turn.topic and turn.topic.focus.context.get(BOOK) == first.held.book.id)
        if self._is_an_office(turn, question):
            return usual
        if is_word and first.people and name[0].isupper() and not telling.is_main(first.people[0]) and not is_topic:
            return _both(found, usual, REPLIES["outside"])
        if is_word:  # "what is the rabbit" may be zoology, but "who" and a capital are not
            is_name = question.intent == "who" or is_topic or (name != name.lower() and not turn.is_aloud)
            return found if is_name else _both(usual, found) if name.lower().startswith("the ") else usual
        is_main = not first.people or telling.is_main(first.people[0]) or first.people[0].name.startswith("the ")
        return found if is_topic else _both(found, usual, REPLIES["outside"]) if is_main else _both(usual, found)

    def _is_an_office(self, turn: Turn, question: Question) -> bool:
        """As in "who is the president", which a minor character must not answer unless their book is the topic."""
        if not question.subjects or not question.subjects[0].people:
            return False
        (held, (who, *_)), name = question.subjects[0], question.slots["name"]
        is_topic = turn.topic and turn.topic.focus.context.get(BOOK) == held.book.id
        return name.removeprefix("the ") in TITLES and not is_topic and not self._telling(held).is_main(who)


def suggested(ranked: list[Ranked]) -> Answer:
    """It cites the turns that it speaks of, so that it is erased with them."""
    if not ranked:
        return _answer(REPLIES["nothing_next"], [])
    names = [" by ".join(filter(None, (each.suggestion.title, each.suggestion.author))) for each in ranked]
    text = REPLIES["next"].format(book=names[0], reason=ranked[0].suggestion.reasons[0])
    text += f" {REPLIES['after_that'].format(books=listed(names[1:]))}" if names[1:] else ""
    turns = tuple(dict.fromkeys(turn for each in ranked for turn in each.turns))
    return _answer(text, []).model_copy(update={"sources": turns})


def _answer(text: str, books: list[Held], kind: Kind = "answer", context: dict[str, str] | None = None) -> Answer:
    sources = tuple(dict.fromkeys(held.source for held in books))
    chain = (
        (REPLIES["source"].format(books=listed([*dict.fromkeys(titled(held.book) for held in books)])),)
        if books
        else ()
    )
    focus = Focus(context={BOOK: books[0].book.id, **(context or {})} if books else {})
    confidence = CONFIDENCE if kind == "answer" else 0.0
    return Answer(text=text, kind=kind, intent=INTENT, confidence=confidence, sources=sources, chain=chain, focus=focus)


def _both(first: Answer, second: Answer, between: str = " ") -> Answer:
    """The book's intent is what keeps a model from rewording "In Alice…" away."""
    both = {"text": first.text + between + second.text, "sources": first.sources + second.sources}
    return first.model_copy(update=both | {"chain": first.chain + second.chain, "intent": INTENT})
