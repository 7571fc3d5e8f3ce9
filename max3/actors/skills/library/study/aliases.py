"""Which names are one character's: "Darcy" and "Mr. Darcy", but not Mr. and Mrs. Bennet."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from max3.actors.skills.library.cues import PET_NAMES, PLAIN_TITLES, TITLES, WORDS
from max3.actors.skills.library.study.names import Mention, Name

DOMINANT = 3  # times as often named as the next who might be meant
HABITUAL = 0.3  # the share of "John Knightley" that has "Mr." before it, if "Mr. Knightley" is his brother
SURE_OF_SEX = 2  # times as many pronouns of one as of the other
OF_SURNAMES = {"mr", *(title for title, sex in TITLES.items() if not sex)} - {"cousin"}
MARRIED = ("mrs", "lady", "madame")
BY_CHANCE = 30  # times as often as they come together, that two people's names each come alone
SAINTS = ("st", "saint")
RARELY_NAMED = 5  # times less often than "the King", if "King Edward" is someone else
SAME_TITLE = {"doctor": "dr", "mister": "mr", "capt": "captain", "col": "colonel", "prof": "professor", "mme": "madame"}


class Aliases:
    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._counts, self._articles = Counter[Name](), Counter[Name]()
        self._sexes: dict[Name, Counter[str]] = defaultdict(Counter)
        parts = set[Name]()  # of a play, which are never one another
        for mention in mentions:
            parts.update([mention.name] if mention.start < 0 else [])
            self._counts[mention.name] += 1
            self._articles[mention.name] += mention.has_article
            self._sexes[mention.name][mention.sex] += 1
        self._merged: dict[Name, Name] = {}
        self._with: dict[str, list[Name]] = defaultdict(list)  # by each of their words, the commonest first
        for name, _ in self._counts.most_common():
            if name.title not in SAINTS and not self._is_chance(name):
                for word in {*name.words, name.title.capitalize()}:
                    self._with[word].append(name)
        self._weights = self._counts.copy()
        for step in (
            self._respelt,
            self._in_full,
            self._by_first_name,
            self._by_pet_name,
            self._by_title,
            self._by_last_word,
        ):
            for name, _ in self._counts.most_common():
                if (
                    name not in self._merged
                    and name.title not in SAINTS
                    and (other := step(name))
                    and (other := self.of(other)) != name
                ):
                    if name in parts and other in parts:
                        continue
                    parts.update([other] if name in parts else [])
                    self._merged[name] = other
                    self._weights[other] += self._weights[name]
                    self._sexes[other] += self._sexes[name]

    def of(self, name: Name) -> Name:
        """The one of a character's names that stands for them all."""
        while name in self._merged:
            name = self._merged[name]
        return name

    def takes_the(self, name: Name) -> bool:
        return 2 * self._articles[name] > self._counts[name]

    def sex(self, name: Name) -> str:
        name = self.of(name)
        titled = (other for other in self._with[name.words[-1]] if other.title and self.of(other) == name)
        if sex := next(filter(None, (TITLES[other.title] for other in titled)), TITLES.get(name.words[0].lower())):
            return sex
        if name.words[0].lower() in WORDS.women:
            return "f"
        men, women = self._sexes[name]["m"], self._sexes[name]["f"]
        women += name.words[0].endswith("a")
        return "m" if men > SURE_OF_SEX * women else "f" if women > SURE_OF_SEX * men else ""

    def _is_chance(self, name: Name) -> bool:
        """A place, or two names side by side, as in "she told Tom Mary was ill". Neither joins others."""
        if name.title or len(name.words) < 2:
            return False
        apart = min(self._counts[Name("", (word,))] for word in (name.words[0], name.words[-1]))
        is_rare = self._counts[name] == 1 or self._counts[name] * BY_CHANCE < apart
        return name.words[-1].lower() in WORDS.places or (apart >= DOMINANT and is_rare and not self._articles[name])

    def _likeliest(self, names: Iterable[Name], lead: float = DOMINANT) -> Name | None:
        ranked = sorted(dict.fromkeys(map(self.of, names)), key=lambda name: -self._weights[name])
        is_clear = len(ranked) == 1 or (ranked and self._weights[ranked[0]] >= lead * self._weights[ranked[1]])
        return ranked[0] if is_clear else None

    def _respelt(self, name: Name) -> Name | None:
        other = Name(SAME_TITLE.get(name.title, name.title), name.words)
        return other if other in self._counts else None

    def _in_full(self, name: Name) -> Name | None:
        """So "Miss Jane Fairfax" is Jane Fairfax, but "Mrs. John Knightley" is not John."""
        bare = Name("", name.words)
        if not name.title or len(name.words) < 2 or bare not in self._counts:
            return None
        is_wife = name.title in MARRIED and self.sex(Name("", name.words[:1])) != "f"
        has_husband = name.title in MARRIED and Name("mr", name.words) in self._counts
        return None if has_husband or (is_wife and self._counts[Name("", name.words[:1])]) else bare

    def _by_first_name(self, name: Name) -> Name | None:
        """As with "Emma", "Miss Emma" and "Sir Walter". A first name that is more often a surname is left."""
        if len(name.words) > 1 or self.takes_the(name) or name.title in ("mr", "mrs"):
            return None
        word, sex = name.words[0], TITLES.get(name.title)
        others = [other for other in self._with[word] if other != name and not self.takes_the(other)]
        full = [other for other in others if len(other.words) > 1 and other.words[0] == word and other.title != "mrs"]
        last = (other for other in (name, *others) if other.words[-1] == word)
        as_surname = sum(self._counts[other] for other in last if other.words[1:] or other.title in OF_SURNAMES)
        if as_surname > sum(self._counts[other] for other in full):
            return None
        full = [other for other in full if not sex or self.sex(other) in (sex, "")]
        rivals = [*dict.fromkeys(self.of(other) for other in full if self._counts[other] > DOMINANT)]
        if len(rivals) > 1 and self._counts[name] > DOMINANT * self._weights[rivals[0]]:
            return None  # of two Charleses, the one who needs no surname may be either
        return self._likeliest(full)

    def _by_pet_name(self, name: Name) -> Name | None:
        """So "Lizzy" is Elizabeth, "Huck Finn" is Huckleberry Finn, and "Mary Jane" is Mary Jane Wilks."""
        first, *rest = name.words
        if name.title in OF_SURNAMES or name.title in MARRIED:
            return None
        if not rest:
            formal = Name("", (PET_NAMES.get(first, ""),))
            return formal if self._counts[formal] > self._counts[name] else None
        kin = (other for other in self._with[rest[-1]] if other.words[1:] == name.words[1:] and other.title != "mrs")
        longer = [
            other for other in kin if other.words[0] == PET_NAMES.get(first) or _is_short_for(first, other.words[0])
        ]
        fuller = (other for other in self._with[first] if other.words[:-1] == name.words and not other.title)
        longer += [other for other in fuller if self._counts[other] >= DOMINANT and not self.takes_the(name)]
        return self._likeliest(other for other in longer if {self.sex(name), self.sex(other)} != {"m", "f"})

    def _by_title(self, name: Name) -> Name | None:
        """So "Miss Woodhouse" is Emma Woodhouse, if no other Woodhouse has as good a claim."""
        if not name.title or len(name.words) > 1:
            return None
        sex, claimants = TITLES[name.title], []
        for other in self._with[name.words[0]]:
            if len(other.words) < 2 or other.words[-1] != name.words[0] or other != self.of(other):
                continue
            kin = [each for each in self._with[other.words[0]] if each.title and self.of(each) == other]
            titled = self._counts[Name(name.title, other.words)]
            is_habitual = name.title in PLAIN_TITLES and titled > max(2, HABITUAL * self._in_all(other))
            is_told_apart = is_habitual and any(
                each.words[-1] == name.words[0]
                and each.words != other.words
                and (each.words[1:] or each.title == "mrs")
                for each in self._with[name.words[0]]
            )
            # "Miss Marianne" is a younger sister, and "Miss Dashwood" the eldest.
            as_younger = self._counts[Name("miss", other.words[:1])] * (name.title == "miss")
            is_told_apart |= as_younger > max(DOMINANT, self._counts[name] / RARELY_NAMED)
            has_another = bool(kin) and all(each.title != name.title for each in kin)
            may_be_hers = sex == "f" or Name("miss", name.words) in self._counts  # so the sex must be known
            sexes = (sex or "m",) if may_be_hers else (sex or "m", "")
            fits = titled or (name.title not in MARRIED and self.sex(other) in sexes)
            if fits and not is_told_apart and not has_another and not self.takes_the(other):
                claimants.append(other)
        return self._likeliest(claimants)

    def _in_all(self, name: Name) -> int:
        return sum(self._counts[other] for other in self._with[name.words[0]] if other.words == name.words)

    def _by_last_word(self, name: Name) -> Name | None:
        """So "the Rabbit" is the White Rabbit, "the Queen" the Queen of Hearts, and "Darcy" a man before a woman."""
        if name.title or len(name.words) > 1:
            return None
        word = name.words[0]
        others = [other for other in self._with[word] if other != name]
        if self.takes_the(name):
            titled = [other for other in others if other.title == word.lower() and other.title not in PLAIN_TITLES]
            longer = [other for other in others if self.takes_the(other) and _head(other) == word]
            # A king who is named once is not "the King" of every page, nor is one captain among many "the Captain".
            if titled and self._counts[titled[0]] >= max(self._counts[name] / RARELY_NAMED, DOMINANT):
                is_alone = not titled[1:] or self._counts[titled[0]] >= DOMINANT * self._counts[titled[1]]
                return titled[0] if is_alone else None
            return self._likeliest(longer)
        own = self.sex(name)
        others = [other for other in others if _head(other) == word and not self.takes_the(other)]
        others = [other for other in others if not own or self.sex(other) in (own, "")]
        men = [other for other in others if self.sex(other) != "f"]
        return self._likeliest(men or [other for other in others if other.title not in MARRIED or own], lead=1)


def _is_short_for(name: str, longer: str) -> bool:
    """But Paul is not Paula."""
    return len(name) > 2 and len(longer) > len(name) + 2 and longer.startswith(name)


def _head(name: Name) -> str:
    return name.words[name.words.index("of") - 1] if "of" in name.words else name.words[-1]
