"""Raw Cypher may read the world graph and nothing else. A read-only database still reads and writes other files."""

import re

from max3.config.errors import MaxError

LONGEST_QUERY = 20_000
# The engines parse and plan by recursion, and their timeout covers neither step.
DEEPEST_NESTING = 40
DEEPEST_CASE = 8  # each CASE inside another doubles the time to plan
MOST_OPERATORS = 300  # a chain of them nests as deeply as brackets do
# A quote that is never closed takes the rest, and the engine then reports it.
QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|`[^`]*`?""", re.DOTALL)
READS = re.compile(r"\s*(?:match|optional|unwind|with|return)\b", re.IGNORECASE)
# Comments are refused rather than skipped, so that nothing depends on ending one where the engine does.
FORBIDDEN = re.compile(
    r"(?<![a-z_])(?:load|copy|attach|call|export|import|install|create|merge|set|delete)(?![a-z0-9_])|//|/\*|;(?=\s*\S)",
    re.IGNORECASE,
)
OPERATOR = re.compile(
    r"[-+*/%^&|<>=!\[]|\.(?!\d)|\b(?:not|and|or|xor|in|is|starts|ends|contains|when|with|match|unwind|union)\b",
    re.IGNORECASE,
)
HUGE_RANGE = re.compile(r"\brange\s*\([^()]*\d{7}", re.IGNORECASE)  # built whole, outside the memory limit
BRACKET = re.compile(r"(?P<opens>[(\[{])|[)\]}]")
CASE = re.compile(r"\b(?:(?P<opens>case)|end)\b", re.IGNORECASE)


def refuse_unsafe(cypher: str) -> None:
    if len(cypher) > LONGEST_QUERY:
        raise MaxError(f"That query is longer than {LONGEST_QUERY:,} characters. Pass long values as parameters.")
    code = QUOTED.sub(" _ ", cypher)
    if (found := FORBIDDEN.search(code)) or not READS.match(code):
        what = f"{found.group().upper()} is not allowed" if found else "it does not start with MATCH or RETURN"
        raise MaxError(f"That query was refused: {what}. Send one read-only statement, without comments.")
    if _depth(BRACKET, code) > DEEPEST_NESTING:
        raise MaxError(f"That query nests more than {DEEPEST_NESTING} brackets deep. Simplify it.")
    if _depth(CASE, code) > DEEPEST_CASE:
        raise MaxError(f"That query nests more than {DEEPEST_CASE} CASE expressions deep. Simplify it.")
    if len(OPERATOR.findall(code)) > MOST_OPERATORS:
        raise MaxError(f"That query has more than {MOST_OPERATORS} operators. Simplify it, or pass a list to IN.")
    if HUGE_RANGE.search(code):
        raise MaxError("That query has a range that reaches a million. Use a smaller one.")


def _depth(delimiter: re.Pattern[str], code: str) -> int:
    depth = deepest = 0
    for found in delimiter.finditer(code):
        depth = depth + 1 if found["opens"] else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
