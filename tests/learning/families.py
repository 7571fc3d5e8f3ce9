"""A small world whose facts follow rules, so that a net can be asked about some that it was never told."""


def families(count=12):
    facts = []
    for n in range(count):
        mother, father, children = f"mother {n}", f"father {n}", [f"child {n}{letter}" for letter in "abc"]
        facts += [(mother, "married to", father), (father, "married to", mother)]
        facts += [(child, "has mother", mother) for child in children]
        facts += [(child, "has father", father) for child in children]
        facts += [(one, "sibling of", other) for one in children for other in children if one != other]
        facts += [(person, "lives in", f"town {n % 4}") for person in (mother, father, *children)]
    return facts


UNTOLD = [(f"child {n}a", "has father", f"father {n}") for n in range(4)]
UNTOLD += [(f"child {n}b", "lives in", f"town {n % 4}") for n in range(4, 8)]
TOLD = [fact for fact in families() if fact not in UNTOLD]
