"""From a file to what is kept of it. These jobs run aside, and the text never leaves their process."""

import hashlib
from pathlib import Path

from max3.actors.skills.library.cues import CLOSED
from max3.actors.skills.library.study.arc import arc_of
from max3.actors.skills.library.study.bonds import bonds_of
from max3.actors.skills.library.study.cast import cast_of
from max3.actors.skills.library.study.morals import morals_of
from max3.actors.skills.library.study.passages import Passage, passages_of
from max3.actors.skills.library.study.quotes import quotes_of
from max3.actors.skills.library.study.vocabulary import new_words_of, subjects_of
from max3.config.errors import MaxError
from max3.events.books import Book, Volume
from max3.sources.books import read_book

MOST_SUBJECTS = 12
ENGLISH = 0.25  # the least share of "the", "of" and the like. English has about 0.5, and French or German 0.1
SPOKEN = 0.01  # a story has at least this share of passages that a character is said to speak
TALK = 0.3  # or this share with speech in them, whoever's it is
SAMPLED, MOST_KEYWORDS = 600, 25  # passages of a book on the shelf; and its names, and as many subjects


def study(path: Path) -> Book:
    text = read_book(path)
    passages = passages_of(text)
    words = _english(passages, path)
    cast, (morals, salience) = cast_of(passages), morals_of(passages)
    talk = sum(bool(passage.speeches) for passage in passages) / len(passages)
    return Book(
        id=hashlib.sha256(" ".join(words).encode()).hexdigest()[:12],
        title=text.title,
        author=text.author,
        words=len(words),
        is_story=sum(map(bool, cast.speakers)) > SPOKEN * len(passages) or (bool(cast.characters) and talk > TALK),
        characters=tuple(cast.characters),
        relations=tuple(bonds_of(passages, cast)),
        subjects=tuple(dict.fromkeys([*subjects_of(passages, cast, MOST_SUBJECTS), *filter(None, text.subjects)])),
        quotes=tuple(quotes_of(passages, cast, len(words))),
        new_words=tuple(new_words_of(passages)),
        morals=morals,
        arc=tuple(arc_of(passages, [chapter.title for chapter in text.chapters], salience)),
    )


def browse(folder: Path, stamps: dict[str, str]) -> list[Volume]:
    """Enough of each of these files to tell whether it is worth studying."""
    volumes = []
    for file, stamp in stamps.items():
        try:
            text = read_book(folder / file)
            step = sum(len(chapter.paragraphs) for chapter in text.chapters) // SAMPLED + 1
            thinned = [chapter._replace(paragraphs=chapter.paragraphs[::step]) for chapter in text.chapters]
            _english(passages := passages_of(text._replace(chapters=thinned)), folder / file)
        except MaxError:
            volumes.append(Volume(file=file, stamp=stamp))
            continue
        cast = cast_of(passages)
        names = [character.name for character in cast.characters[:MOST_KEYWORDS]]
        keywords = (*text.subjects, *names, *subjects_of(passages, cast, MOST_KEYWORDS))
        volumes.append(Volume(file=file, stamp=stamp, title=text.title, author=text.author, keywords=keywords))
    return volumes


def _english(passages: list[Passage], path: Path) -> list[str]:
    words = [word.lower() for passage in passages for word in passage.words if word[0].isalpha()]
    if sum(word in CLOSED for word in words) <= ENGLISH * len(words):
        raise MaxError(f"{path.name} doesn't read as English, the only language that MAX studies. Name another book.")
    return words
