"""Work out a sum from its words, in exact fractions where there are any."""

import math
import re
from decimal import Context, Decimal
from fractions import Fraction

from max3.language.templates import Grammar, phrases
from max3.language.words import Words

GRAMMAR = Grammar("sums")
SIGNS = {phrase: sign for sign, text in GRAMMAR.data["signs"].items() for phrase in phrases(text)}
PARTS: dict[str, int] = GRAMMAR.data["parts"]
LONGEST_SIGN = max(map(len, SIGNS))
MOST_DIGITS = 100  # of any number on the way, which bounds the time that a sum can take
NUMBER = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:st|nd|rd|th)?", re.ASCII)
BINDING = {"+": 1, "−": 1, "×": 2, "÷": 2, "mod": 2, "of": 2, "off": 2, "^": 4}
MULTIPLES = {"double": Fraction(2), "triple": Fraction(3), "halve": Fraction(1, 2), "−": Fraction(-1), "+": Fraction(1)}
POWERS = {"√": Fraction(1, 2), "∛": Fraction(1, 3), "square": Fraction(2), "cube": Fraction(3)}
POWERS |= {"²": Fraction(2), "³": Fraction(3)}

Token = Fraction | str


class NoSumError(Exception):
    """The words are something else."""


class NoAnswerError(Exception):
    """It is a sum, and the argument names the reply that says why it has no answer."""


def tokens_of(words: Words, that: Fraction | None = None) -> list[Token]:
    tokens: list[Token] = []
    n = 0
    while n < len(words):
        size = next((size for size in range(LONGEST_SIGN, 0, -1) if words[n : n + size] in SIGNS), 0)
        sign, word, last = SIGNS.get(words[n : n + size]), words[n], tokens[-1] if tokens else None
        if part := PARTS.get(word) or PARTS.get(word.removesuffix("s")):
            if last == "^":
                tokens.append(Fraction(part))  # "to the third"
            elif isinstance(last, Fraction):
                tokens[-1] = last / part
            else:
                tokens.append(Fraction(1, part))
        elif size and sign:
            if sign == "that" and that is None:
                raise NoSumError
            tokens += ["of"] * (sign == "that" and n > 0 and words[n - 1] == "half")
            tokens.append(that if sign == "that" and that is not None else sign)
        elif not size:
            number = _number(word)
            if isinstance(last, Fraction) and "/" in word:
                tokens[-1] = last + number  # "1 1/2"
            else:
                tokens += ["of"] * (n > 0 and words[n - 1] == "half") + [number]  # "half 90"
        n += len(words[n : n + size]) or 1
    return tokens


def _number(word: str) -> Fraction:
    top, *below = word.split("/")
    if below[1:] or not all(map(NUMBER.fullmatch, (top, *below))):
        raise NoSumError
    value = _bounded(Fraction(top.replace(",", "").rstrip("stndrh")))
    return _apply("÷", value, _number(below[0])) if below else value


def value_of(tokens: list[Token]) -> Fraction:
    rest = tokens[::-1]
    value = _expression(rest, 0)[0]
    if rest:
        raise NoSumError
    return value


def _expression(rest: list[Token], floor: int) -> tuple[Fraction, bool]:
    """The value, and whether it was a bare percentage: in "80 plus 15%" that is a share of the 80."""
    value, is_share = _operand(rest)
    while rest and isinstance(sign := rest[-1], str) and BINDING.get(sign, 0) > floor:
        rest.pop()
        other, is_other_share = _expression(rest, BINDING[sign] - (sign == "^"))
        if is_other_share and not is_share and sign in ("+", "−"):
            other *= value
        value, is_share = _apply(sign, value, other) if sign != "off" or is_share else other - value, False
    return value, is_share


def _operand(rest: list[Token]) -> tuple[Fraction, bool]:
    token, is_share = rest.pop() if rest else "", False
    if isinstance(token, Fraction):
        value = token
    elif token == "π":
        value = Fraction(math.pi)
    elif token == "(":
        value = _expression(rest, 0)[0]
        if not rest or rest.pop() != ")":
            raise NoSumError
    elif token in (*MULTIPLES, *POWERS, "log", "ln", "factorial"):
        return _function(token, _expression(rest, BINDING["^"] - 1)[0]), False
    else:
        raise NoSumError
    while rest and rest[-1] in ("%", "²", "³", "!"):
        is_share = rest[-1] == "%"
        value = _function(str(rest.pop()), value)
    return value, is_share


def _function(name: str, value: Fraction) -> Fraction:
    if name in MULTIPLES or name == "%":
        return value * MULTIPLES.get(name, Fraction(1, 100))
    if name in POWERS:
        return _power(value, POWERS[name])
    if value < 0 or (not value if name in ("log", "ln") else value.denominator != 1):
        raise NoAnswerError("unreal")
    if name in ("log", "ln"):
        return Fraction(math.log10(value) if name == "log" else math.log(value))
    return _bounded(Fraction(math.factorial(min(int(value), MOST_DIGITS))))


def _apply(sign: str, left: Fraction, right: Fraction) -> Fraction:
    if sign in ("÷", "mod"):
        if not right:
            raise NoAnswerError("zero")
        return _bounded(left / right if sign == "÷" else left % right)
    if sign == "^":
        return _power(left, right)
    return _bounded({"+": left + right, "−": left - right, "off": right * (1 - left)}.get(sign, left * right))


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base:
        return Fraction(not exponent) if exponent >= 0 else _apply("÷", Fraction(1), base)
    if abs(float(exponent) * math.log10(abs(base))) > MOST_DIGITS:
        raise NoAnswerError("large")
    if base < 0 and exponent.denominator % 2 == 0:
        raise NoAnswerError("unreal")
    if exponent.denominator == 1 and abs(exponent) <= 4 * MOST_DIGITS:
        return _bounded(base**exponent.numerator)
    size = Fraction(f"{float(abs(base)) ** float(exponent):.15g}")  # so that the cube root of 64 is 4
    return -size if base < 0 and exponent.numerator % 2 else size


def _bounded(value: Fraction) -> Fraction:
    if value and not Fraction(1, 10**MOST_DIGITS) < abs(value) < 10**MOST_DIGITS:
        raise NoAnswerError("large")
    return value.limit_denominator(10 ** (2 * MOST_DIGITS))


def written(value: Fraction, places: int = 4, hedge: str = "about ") -> str:
    """To `places` decimals, or that many digits of a small number. Rounding is owned up to."""
    exact = Context(prec=2 * MOST_DIGITS).divide(Decimal(value.numerator), Decimal(value.denominator))
    is_short = (value * 10 ** (2 * places)).denominator == 1 and places > 2
    kept = 2 * places if is_short else places + max(0, -exact.adjusted() - 1 + (places < 3)) * (abs(value) < 1)
    text = f"{exact:{',' if abs(value) >= 10_000 else ''}.{kept}f}"
    text = text.rstrip("0").removesuffix(".") if "." in text else text
    return text if abs(Fraction(text.replace(",", "")) - value) <= abs(value) / 10**12 else hedge + text


def working(tokens: list[Token]) -> str:
    """The sum as it was understood."""
    parts = (token if isinstance(token, str) else _plain(token) for token in tokens)
    return re.sub(r" (?=[%²³!)])|(?<=[(√∛]) |(?<=^−) |(?<=[+−×÷^(] −) ", "", " ".join(parts))


def _plain(value: Fraction) -> str:
    is_recurring = (value * 10**8).denominator != 1 and value.denominator <= 1000
    return str(value) if is_recurring else written(value, hedge="")
