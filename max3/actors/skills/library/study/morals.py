"""How much of a book touches on right and wrong, by the cues of morality's casebook."""

from collections import Counter, defaultdict

from max3.actors.morality.themes import cues_of, places, themes
from max3.actors.skills.library.cues import DATA
from max3.actors.skills.library.study.passages import Passage, sentences
from max3.events.books import Morals, MoralTheme
from max3.language.words import Words, stem

MOST_THEMES = 6
FEWEST_SENTENCES = 2
_MORALS = DATA["morals"]


def morals_of(passages: list[Passage]) -> tuple[Morals, dict[int, float]]:
    """With the salience of each chapter."""
    judging, ambiguous = frozenset(map(stem, _MORALS["judging"].split())), set(cues_of(_MORALS["ambiguous"]))
    cues: dict[str, list[tuple[str, Words]]] = defaultdict(list)  # by their first word
    for theme in (theme for theme in themes() if theme.key in _MORALS["themes"]):
        for cue in (cue for cue in theme.cues if cue not in ambiguous):
            cues[cue[0]].append((_MORALS["themes"][theme.key], cue))
    seen, touched = Counter[int](), Counter[int]()
    found: dict[str, Counter[int]] = defaultdict(Counter)
    for passage in passages:
        for sentence in sentences(passage.text):
            words = tuple(word.strip(".,;:!?\"'“”‘’()") for word in sentence.lower().replace("—", " ").split())
            stems = dict.fromkeys(map(stem, words))
            near = (pair for each in stems for pair in cues.get(each, ()))
            names = dict.fromkeys(name for name, cue in near if len(cue) == 1 or places((cue,), words))
            seen[passage.chapter] += 1
            touched[passage.chapter] += bool(names) or not judging.isdisjoint(stems)
            for name in names:
                found[name][passage.chapter] += 1
    ranked = sorted(found.items(), key=lambda pair: -pair[1].total())[:MOST_THEMES]
    kept = tuple(
        MoralTheme(name=name, sentences=counts.total(), chapter=counts.most_common(1)[0][0])
        for name, counts in ranked
        if counts.total() >= FEWEST_SENTENCES
    )
    by_chapter = {chapter: round(touched[chapter] / count, 3) for chapter, count in seen.items()}
    return Morals(salience=round(touched.total() / (seen.total() or 1), 3), themes=kept), by_chapter
