"""What MAX says of one book. Every sentence names the book, so that none passes for a fact about the world."""

from statistics import fmean, pstdev

from max3.actors.skills.library.cues import KIN, TITLES
from max3.actors.skills.library.wording import DATA, REPLIES
from max3.events.books import Bond, Book, Character, Mood, Quote
from max3.language.phrasing import capitalised, listed, with_a

MAIN, MOST_SAID = 8, 6
MAIN_SHARE = 0.05  # of the mentions of the character named most
NOTICEABLE = 0.02  # a change of valence, which is a mean over many passages and so moves little
SLIGHT = 0.2  # of a usual chapter's length. The mood of a shorter one is mostly chance


def _said(reply: str, **parts: object) -> str:
    return capitalised(REPLIES[reply].format(**parts))


def _times(count: int, one: str, many: str) -> str:
    return one if count == 1 else f"{count:,} {many}"


class Telling:
    def __init__(self, book: Book, label: str) -> None:
        """`label` is its title, with its author if another book has that title too."""
        self.book, self._label = book, label

    def say(self, reply: str, **parts: object) -> str:
        return _said(reply, **{"book": self._label, **parts})

    def _where(self, chapter: int) -> str:
        title = next((mood.title for mood in self.book.arc if mood.chapter == chapter), "")
        label, _, name = title.partition(". ")
        if title.lower().startswith(("chapter", "part", "book", "act", "volume", "stave", "letter", "canto")):
            return f"{label} (“{name}”)" if name else label
        return f"“{title}”" if title else f"part {chapter}"

    def _people(self, count: int) -> str:
        return listed([character.name for character in self.book.characters[:count]])

    def author(self) -> str:
        return self.say("author" if self.book.author else "no_author", book=self.book.title, author=self.book.author)

    def read(self) -> str:
        return self.say("read", book=titled(self.book))

    def about(self) -> str:
        book = self.book
        people = self._people(3) if book.characters else ""
        name = f"{book.title}, by {book.author}," if book.author else book.title
        opening = self.say("story" if book.is_story and people else "work", book=name, people=people, words=book.words)
        subjects = listed([f"“{subject}”" for subject in book.subjects[:MOST_SAID]] or [""])
        return f"{opening} {self.say('subjects', subjects=subjects)}" if book.subjects else opening

    def characters(self) -> str:
        if not self.book.characters:
            return self.say("nobody")
        return self.say("characters" if self.book.is_story else "named", people=self._people(MAIN))

    def hero(self) -> str:
        return self.say("hero", name=self._people(1)) if self.book.characters else self.say("nobody")

    def is_main(self, who: Character) -> bool:
        main = self.book.characters[:MAIN]
        takes_part = who.speeches or who in main[:3]  # and isn't only talked of
        return bool(self.book.is_story and who in main and takes_part and who.mentions >= MAIN_SHARE * main[0].mentions)

    def _bonds(self, who: Character) -> list[Bond]:
        return [bond for bond in self.book.relations if who.name in (bond.a, bond.b)]

    def who(self, who: Character) -> str:
        rank = "leading" if who == self.book.characters[0] else "major" if self.is_main(who) else "minor"
        # Anyone may be called a friend, so that is told only of the closest.
        bonds = [bond for n, bond in enumerate(self._bonds(who)) if bond.stated != "friend" or n < 2]
        sides = [(bond.b, bond.stated) if bond.a == who.name else (bond.a, bond.inverse) for bond in bonds]
        ties = [f"{other}'s {kin}" for other, kin in sides if kin][:2]
        role = [with_a(who.role)] if who.role else []
        standing = [] if rank == "minor" and (ties or role) else [REPLIES[rank if self.book.is_story else "mentioned"]]
        what, chapter = listed([*role, *ties, *standing]), self._where(who.first_chapter)
        told = {*who.name.lower().split(), *TITLES, "old", "little"}
        fuller = [alias for alias in who.aliases[:2] if not set(alias.lower().replace(".", "").split()) <= told]
        aliases = self.say("also_called", aliases=listed(fuller)) if fuller else ""
        company = self._company(who)
        opening = self.say("who", name=who.name, what=what, chapter=chapter)
        return " ".join(filter(None, [opening, capitalised(company), aliases]))

    def _company(self, who: Character) -> str:
        bonds = self._bonds(who)
        talks = sorted((bond for bond in bonds if bond.exchanges), key=lambda bond: -bond.exchanges)
        others = [bond.b if bond.a == who.name else bond.a for bond in talks or bonds][:3]
        reply = REPLIES["talks_with" if talks else "seen_with"]
        return reply.format(name=who.name, others=listed(others)) if others else ""

    def company(self, who: Character) -> str:
        company = self._company(who)
        return self.say("company", company=company) if company else self.say("seen_alone", name=who.name)

    def related(self, a: Character, b: Character) -> str:
        bond = next((bond for bond in self._bonds(a) if b.name in (bond.a, bond.b)), None)
        is_stated = bond and bond.stated
        names = {"a": bond.a, "b": bond.b, "kin": bond.stated} if bond and is_stated else {"a": a.name, "b": b.name}
        opening = self.say("stated" if is_stated else "unstated", **names)
        if not bond or not bond.together:
            return opening if bond else f"{opening} {REPLIES['apart']}"
        together = self.say("together", passages=_times(bond.together, "one passage", "passages"))
        talk = REPLIES["exchanges"].format(times=_times(bond.exchanges, "once", "times")) if bond.exchanges else ""
        return f"{opening} {together}{talk}."

    def kin(self, who: Character, kin: str) -> str | None:
        is_plural = kin.lower() not in KIN
        kin, bonds = kin.lower().removesuffix("s" * is_plural), self._bonds(who)
        found = [bond.a for bond in bonds if bond.b == who.name and bond.stated == kin]
        found += [bond.b for bond in bonds if bond.a == who.name and bond.inverse == kin]
        told = " ".join(self.say("stated", a=name, b=who.name, kin=kin) for name in found[:3])
        return f"{told} {REPLIES['maybe_more']}" if told and is_plural else told or None

    def quote(self, quote: Quote) -> str:
        reply = "said" if quote.speaker else "quoted"
        return self.say(reply, name=quote.speaker, text=quote.text, chapter=self._where(quote.chapter))

    def _weighty(self) -> list[Mood]:
        usual = fmean(mood.words for mood in self.book.arc)
        return [mood for mood in self.book.arc if mood.words >= SLIGHT * usual]

    def arc(self) -> str:
        if len(moods := self._weighty()) < 2:
            return self.say("flat")
        third = max(len(moods) // 3, 1)
        parts = moods[:third], moods[third:-third] or moods, moods[-third:]
        first, middle, last = (fmean(mood.valence for mood in part) for part in parts)
        changes = {"dips": min(first, last) - middle, "peaks": middle - max(first, last)}
        changes |= {"rises": last - first, "falls": first - last}
        course = next((name for name, change in changes.items() if change > NOTICEABLE), "level")
        low, high = (self._where(pick(moods, key=lambda mood: mood.valence).chapter) for pick in (min, max))
        return self.say("arc", course=REPLIES[course], low=low, high=high)

    def extreme(self, feeling: str) -> str:
        def strength(mood: Mood) -> float:
            measures = {"low": -mood.valence, "joy": mood.valence, "arousal": mood.arousal}
            gloom = 0 if feeling == "surprise" else -mood.valence / 2  # a label alone is often wrong
            return measures.get(feeling, mood.feelings.get(feeling, 0.0) + gloom)

        moods = [mood for mood in self._weighty() if feeling in ("low", "joy", "arousal", *mood.feelings)]
        if not moods:
            return self.say("unfelt")
        chapter = self._where(max(moods, key=strength).chapter)
        return self.say("extreme", quality=DATA["qualities"][feeling], chapter=chapter)

    def chapter(self, number: int) -> str:
        arc = self.book.arc
        if not (mood := next((mood for mood in arc if mood.chapter == number), None)):
            return self.say("no_chapter", count=len(arc))
        valences = [each.valence for each in arc]
        change, spread = mood.valence - fmean(valences), max(pstdev(valences) / 2, NOTICEABLE)
        tone = REPLIES["brighter" if change > spread else "darker" if change < -spread else "alike"]
        feeling = REPLIES["feeling"].format(feeling=mood.feeling) if mood.feelings else ""
        return self.say("chapter", chapter=self._where(number), tone=tone, feeling=feeling)

    def chapters(self) -> str:
        return self.say("chapters", words=self.book.words, count=len(self.book.arc))

    def words(self) -> str:
        words = [f"“{new.word}”" for new in self.book.new_words[:MOST_SAID]]
        return self.say("words", words=listed(words)) if words else self.say("no_words")

    def word(self, word: str) -> str:
        chapter = next(new.chapter for new in self.book.new_words if new.word == word)
        return self.say("word", word=word, chapter=self._where(chapter))

    def morals(self) -> str:
        names = [theme.name for theme in self.book.morals.themes[:3]]
        themes = REPLIES["moral_themes"].format(themes=listed(names)) if names else ""
        return self.say("morals", share=self.book.morals.salience, themes=themes)


def titled(book: Book) -> str:
    return f"{book.title} by {book.author}" if book.author else book.title
