"""Quantities, sums and codes, as they are said."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from num2words import num2words

DATA = tomllib.loads(Path(__file__).with_name("spoken.toml").read_text("utf-8"))
UNITS, MONEY, SCALES, OPERATORS = (DATA[name] for name in ("units", "money", "scales", "operators"))
NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
CODES = re.compile(rf"\b(?:{''.join(DATA['words']['codes'].splitlines())})\b", re.IGNORECASE)
SUMS = re.compile(DATA["words"]["sums"])
COUNTED = re.compile(rf" (?:(?:{DATA['words']['kinds']}) )?(?!(?:is|was|has|as|plus|minus)\b)(?:[a-z]+s|people|feet)\b")
YEARS = range(1100, 2100)
LONGEST_NUMBER = 36  # digits: nobody knows the names beyond decillions
SHORTEST_CODE, SURELY_A_CODE = 3, 6  # digits, with no comma
LONGEST_GROUP = 5  # digits said in one breath
PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}


def any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def words(number: int, kind: str = "cardinal") -> str:
    """`kind` is cardinal, ordinal or year."""
    return str(num2words(number, to=kind)).replace(",", "")


def digits(code: str) -> str:
    size = len(code) if len(code) <= LONGEST_GROUP else 3
    groups = re.findall(rf"\d{{{size}}}(?:\d$)?|\d+", code)
    return ", ".join(" ".join(words(int(digit)) for digit in group) for group in groups)


def amount(number: str) -> str:
    whole, _, decimals = number.replace(",", "").partition(".")
    said = digits(whole) if len(whole) > LONGEST_NUMBER else words(int(whole or 0))
    return " ".join([said, "point", *map(digits, decimals)]) if decimals else said


def say_signs(text: str) -> str:
    """What stands between numbers. They stay in figures, for the rules that follow."""
    text = re.sub(r"(?<=\d)e(?:\+|(-))0*(\d+)\b", r" times 10^\1\2", text)
    text = re.sub(r"\b(AB|[ABO])[-−](?![\w-])", r"\1 minus", text)  # a blood group, or a grade
    text = re.sub(r"(?<=[\d)])(?: (\*\*|[-*x/^<>]) |(\*\*|[*^<>]))(?=[-−(£$€]?\d)", _operator, text)
    text = re.sub(r"(?<![\w)%°-])[-−](?=[£$€]?\.?\d)", "minus ", text)
    return re.sub(r"(?<!\w)#(?=\d)", "number ", re.sub(r"~ ?(?=\d)", "about ", text))


def _operator(match: re.Match[str]) -> str:
    return f" {OPERATORS[match[1] or match[2]]} "


def say_numbers(text: str, is_about_a_code: bool) -> str:
    """No digit is left. The order matters: each rule takes its digits away from the later ones."""
    scale = rf"(?: (thousand|million|billion|trillion)|({any_of(SCALES)}))?\b"
    text = re.sub(rf"({any_of(MONEY)}) ?({NUMBER}){scale}", _money, text)
    text = re.sub(r"""\b(\d) ?(?:ft|'|′) ?(\d\d?(?:\.\d+)?)(?: ?in\b|"|″)""", r"\1 ft \2 inches", text)
    text = re.sub(rf"(?<![\w.])({NUMBER}) ?in(?=[.,;)]|$| (?:is|by|long|wide|tall|high)\b)", r"\1 inches", text)
    text = re.sub(r"(?<![\d.,])1 inches", "1 inch", text)
    text = re.sub(r"\b(\d{1,9})(?:st|nd|rd|th)\b", lambda match: words(int(match[1]), "ordinal"), text)
    text = re.sub(r"\b(\d\d|1\d\d|20\d)?(?(1)|(\d))0'?s\b", _decade, text)
    text = re.sub(r"(?<![\w.,-])(\d{1,4})[-–](\d{1,4})(?![\d-]|[.,]\d)", lambda m: _range(m, is_about_a_code), text)
    if not is_about_a_code:
        text = re.sub(r"(?<![\w/.])(?:(\d{1,9}) )?(\d{1,9})/(\d{1,9})(?![\w/]|[.,]\d)( [a-z]+)?", _fraction, text)
    text = re.sub(r"(?<![\w.,])\(?\d+\)?(?:[ -]\(?\d+\)?)+(?!\w|[.,]\d)", lambda m: _phone(m, is_about_a_code), text)
    text = re.sub(rf"(?<![\w.])({NUMBER})[ -]?({any_of(UNITS)})(?![\w'-])", _measure, text)
    text = re.sub(r"\d+(?:\.\d+){2,}", lambda match: " dot ".join(map(amount, match[0].split("."))), text)
    text = re.sub(r"\b(?=[A-Za-z]+\d|\d+[A-Za-z])[A-Za-z\d]+\b", lambda m: _mixed(m[0], is_about_a_code), text)
    return re.sub(rf"{NUMBER}|(?<![\w.])\.\d+", lambda match: _number(match, is_about_a_code), text)


def _money(match: re.Match[str]) -> str:
    one, several, coin, coins = MONEY[match[1]]
    whole, _, cents = match[2].partition(".")
    if scale := match[3] or SCALES.get(match[4]):
        return f"{amount(match[2])} {scale} {several}"
    if len(cents) > 2:
        return f"{amount(match[2])} {several}"
    notes, change = f"{amount(whole)} {one if whole == '1' else several}", int(cents.ljust(2, "0"))
    small = f"{words(change)} {coin if change == 1 else coins}"
    return notes if not change else small if whole == "0" else f"{notes} and {small}"


def _measure(match: re.Match[str]) -> str:
    return f"{amount(match[1])} {UNITS[match[2]][match[1] != '1']}"


def _decade(match: re.Match[str]) -> str:
    return re.sub("y$", "ie", words(int(match[1] or match[2]) * 10, "year")) + "s"


def _range(match: re.Match[str], is_about_a_code: bool) -> str:
    first, last = int(match[1]), int(match[2])
    if first in YEARS and ((last in YEARS and last >= first) or len(match[2]) == 2):
        return f"{words(first, 'year')} to {words(last, 'year')}"
    is_dialled = (len(match[1]), len(match[2])) == (3, 4) and not match[2].endswith("00")
    return match[0] if is_about_a_code or is_dialled else f"{match[1]} to {match[2]}"


def _fraction(match: re.Match[str]) -> str:
    whole, above, below, after = match[1], int(match[2]), int(match[3]), match[4] or ""
    if (above, below) in ((24, 7), (9, 11), (50, 50)):
        return match[0].replace("/", " ")
    if below not in range(2, 21) and below != 100:
        said = f"{words(above)} over {words(below)}"
    else:
        part = words(below, "ordinal").removeprefix("one ")
        name = PARTS.get(below, (part, f"{part}s"))[above != 1]
        said = f"{'a' if whole and (above, below) in ((1, 2), (1, 4)) else words(above)} {name}"
    unit = UNITS.get(after[1:])
    after = after if not unit else f" {unit[1]}" if whole else f" of a {unit[0]}"
    return f"{amount(whole)} and {said}{after}" if whole else said + after


def _phone(match: re.Match[str], is_about_a_code: bool) -> str:
    groups = re.findall(r"\d+", match[0])
    is_long = len("".join(groups)) > SURELY_A_CODE and ("-" in match[0] or len(groups) > 2 or groups[0][0] == "0")
    return ", ".join(map(digits, groups)) if is_about_a_code or is_long else match[0]


def _mixed(token: str, is_about_a_code: bool) -> str:
    """As in "B12", "SW1A" and "hunter2"."""
    said = []
    for run in re.findall(r"\d+|\D+", token):
        if run.isdigit():
            said.append(digits(run) if is_about_a_code or len(run) > 2 or run[0] == "0" else amount(run))
        else:
            said.append("-".join(run.upper()) if len(run) <= 2 or (run.isupper() and len(run) <= 4) else run)
    return (", " if is_about_a_code else " ").join(said)


def _number(match: re.Match[str], is_about_a_code: bool) -> str:
    number, before = match[0], match.string[: match.start()]
    if not number.isdigit():
        return amount(number)
    is_year = len(number) == 4 and int(number) in YEARS
    if is_year and re.search(rf"\b(?:{DATA['words']['dating']}) $", before[-9:], re.IGNORECASE):
        return words(int(number), "year")
    is_counted = COUNTED.match(match.string, match.end()) or (not is_about_a_code and SUMS.search(match.string))
    is_long = len(number) >= SURELY_A_CODE and not number.endswith("000")
    is_code = len(number) >= SHORTEST_CODE if is_about_a_code else is_long
    if (is_code and not is_counted) or (number[0] == "0" and len(number) > 1):
        return digits(number)
    return words(int(number), "year") if is_year and not is_counted else amount(number)
