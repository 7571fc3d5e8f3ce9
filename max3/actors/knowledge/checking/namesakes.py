"""Whether a statement may be about a person or a pet, and not about the place or the thing of that name."""

from max3.actors.knowledge.answering.inquiry import Inquiry
from max3.actors.knowledge.answering.names import FAMOUS, readings
from max3.actors.knowledge.checking.kinds import PLACE_KINDS, nouns
from max3.events.vocabulary import PLACES
from max3.language.claims import TEMPLATES, affirmative, as_statements, spelt_out
from max3.language.sounds import EVERYDAY_NAMES
from max3.language.words import FUNCTION_WORDS, Words, is_number, without_article

GIVEN_NAMES = EVERYDAY_NAMES | frozenset(TEMPLATES.data["places"]["given_names"].split())
LONGEST_NAME, LONGEST_NOUN = 2, 3  # words
SENSES_TRIED = 3  # a "chicken" is first of all meat
CREATURES, BELONGINGS = ("animal", "person"), ("artifact", "plant")


def may_be_of_someone(inquiry: Inquiry, words: Words) -> bool:
    """Of its first clause: "Rex is a cat and has a tail"."""
    clauses = [words, *(words[:n] for n, word in enumerate(words) if n > 2 and word in ("and", "but"))]
    statements = (affirmative(each) or each for clause in clauses for each in as_statements(spelt_out(clause)))
    for match in (match for statement in statements for match in TEMPLATES.read("personal", statement)):
        slots = {name: tuple(text.split()) for name, text in match.slots.items()}
        names, said = [slots[slot] for slot in "xz" if slot in slots], without_article(slots["y"])
        if not _is_bare(said, LONGEST_NOUN) or not all(_is_bare(name, LONGEST_NAME) for name in names):
            continue
        is_given = any(" ".join(name) in GIVEN_NAMES for name in names)
        if match.name == "doing" and (is_given or not all(_is_well_known(inquiry, name) for name in names)):
            return True
        if match.name == "identity" and said[-1] not in PLACE_KINDS and (is_given or _may_be_named(inquiry, said)):
            return True
    return False


def _is_bare(words: Words, longest: int) -> bool:
    has_others = not FUNCTION_WORDS.isdisjoint(set(words) - {"us"}) or words[0] in ("every", "all", "each")
    return len(words) <= longest and not has_others and not any(map(is_number, words))


def _is_well_known(inquiry: Inquiry, name: Words) -> bool:
    """Most given names are some small town's."""
    places = [start.entities[0] for start in readings(inquiry, name)[:1] if start.entities[0].category in PLACES]
    return any(p.category != "city" or p.prominence >= FAMOUS or len(p.sources) > 1 for p in places)


def _may_be_named(inquiry: Inquiry, kind: Words) -> bool:
    """A dog, a boat or a house plant can be called anything."""
    senses = (nouns(inquiry.world, kind) or nouns(inquiry.world, kind[-1:]))[:SENSES_TRIED]
    return any(sense.category in CREATURES + BELONGINGS * (not n) for n, sense in enumerate(senses))
