"""Raw Cypher may read the world graph and nothing else. A read-only database still reads and writes other files."""

import re

from max3.config.errors import MaxError

LONGEST_QUERY = 20_000
DEEPEST_NESTING = 40  # the engines' parsers recurse, and a deep query overflows their stack
QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`""", re.DOTALL)
READS = re.compile(r"\s*(?:match|optional|unwind|with|return)\b", re.IGNORECASE)
# Comments are refused rather than skipped, so that nothing depends on ending one where the engine does.
FORBIDDEN = re.compile(
    r"(?<![a-z_])(?:load|copy|attach|call|export|import|install|create|merge|set|delete)(?![a-z0-9_])|//|/\*|;(?=\s*\S)",
    re.IGNORECASE,
)


def refuse_unsafe(cypher: str) -> None:
    if len(cypher) > LONGEST_QUERY:
        raise MaxError(f"That query is longer than {LONGEST_QUERY:,} characters. Pass long values as parameters.")
    code = QUOTED.sub(" _ ", cypher)
    if (found := FORBIDDEN.search(code)) or not READS.match(code):
        what = f"{found.group().upper()} is not allowed" if found else "it does not start with MATCH or RETURN"
        raise MaxError(f"That query was refused: {what}. Send one read-only statement, without comments.")
    depth = 0
    for character in code:
        depth += (character in "([{") - (character in ")]}")
        if depth > DEEPEST_NESTING:
            raise MaxError(f"That query nests more than {DEEPEST_NESTING} brackets deep. Simplify it.")
