"""Sums, percentages, tips and shares of a bill."""

import re
from fractions import Fraction

from max3.actors.skills.reckoning.arithmetic import (
    BINDING,
    GRAMMAR,
    MOST_DIGITS,
    PARTS,
    NoAnswerError,
    NoSumError,
    Token,
    tokens_of,
    value_of,
    working,
    written,
)
from max3.actors.skills.reckoning.replies import context_of, reply
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.numbers import in_digits
from max3.language.templates import Reading, Said

REPLIES, FORMULAS, SYMBOLS = (GRAMMAR.data[name] for name in ("replies", "formulas", "symbols"))
SYMBOL = re.compile("|".join(map(re.escape, SYMBOLS)))
GLUED = re.compile(r"(?<=\d)(?!st\b|nd\b|rd\b|th\b)(?=[a-z])|(?<=\d[x])(?=\d)", re.IGNORECASE)  # "10kg", "3x4"
# Digits joined by dashes or slashes alone are more often a phone number, a score or a date than a sum.
CODE = re.compile(r"\W*\d+(?:[-/]\d+)+\W*")
SHORTHAND = (
    (re.compile(r"(?<![\w.])\.(?=\d)"), "0."),
    (re.compile(r"(?<=\d) point (?=\d)"), "."),
    (re.compile(r"(?<=\d)['’] ?(?=\d|in |to )"), " feet "),
    (re.compile(r'(?<=\d)(?:["”]| ?in(?= (?:in|to|into) ))'), " inches "),
)
WORDED = frozenset({"pi", "math", "maths", "sum", "sums", "arithmetic", *PARTS})
LARGEST_PART = 100  # a fraction with a larger denominator says less than its decimal
USUAL_TIPS = {"low": 10, "middle": 15, "high": 20}  # percent


def spoken(text: str) -> Said:
    """With numbers in digits and symbols in words, so that "3+4" and "three plus four" are the same."""

    def word(found: re.Match[str]) -> str:
        before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
        if (found[0] == "-" and before.isalnum() and after.isalpha()) or (
            found[0] == "/" and (before + after).isdigit()
        ):
            return " " if found[0] == "-" else "/"
        return f" {SYMBOLS[found[0]]} "

    text = in_digits(text)
    for old, new in SHORTHAND:
        text = old.sub(new, text)
    return Said.of(GLUED.sub(" ", SYMBOL.sub(word, text)))


def answer(turn: Turn, said: Said) -> Answer | None:
    context = context_of(turn, "sum", "convert")
    is_numeric = any(word[0].isdigit() or word in WORDED for word in said.words)
    if not (is_numeric or context) or CODE.fullmatch(turn.text):
        return None
    named = (sign for sign, words in GRAMMAR.data["money"].items() if set(words.split()) & set(said.words))
    money = next(named, context.get("money", "") if {"that", "it"} & set(said.words) else "")
    that = Fraction(context["value"]) if "value" in context else None
    for reading in GRAMMAR.readings(said):
        try:
            return Sum(reading, that, money).answer()
        except NoSumError:
            continue
        except NoAnswerError as error:
            return reply(
                "sum", REPLIES[error.args[0]].format(most=MOST_DIGITS), "refusal" if "large" in error.args else "answer"
            )
    return None


class Sum:
    def __init__(self, reading: Reading, that: Fraction | None, money: str) -> None:
        (self.intent, self.slots), self.that, self.money = reading, that, money

    def tokens(self, text: str) -> list[Token]:
        return tokens_of(Said.of(text).words, self.that)

    def value(self, slot: str) -> Fraction:
        return value_of(self.tokens(self.slots.get(slot, "that")))

    def answer(self) -> Answer:
        match self.intent:
            case "offer":
                return reply("sum", REPLIES["offer"], "question")
            case "tip" | "usual_tip" | "split":
                return self._bill()
            case "fraction":
                return self._said(
                    value := self.value("a"), REPLIES["value"].format(value=value.limit_denominator(10**6))
                )
            case "round":
                places = min(int(self.value("places")), 12) if "places" in self.slots else 0
                value = self.value("a")
                rounded = Fraction(int(abs(value) * 10**places + Fraction(1, 2)), 10**places) * (1 if value > 0 else -1)
                return self._said(rounded, REPLIES["value"].format(value=written(rounded, 12)))
        tokens = self._formula()
        value = abs(value_of(tokens)) if self.intent == "distance" else value_of(tokens)
        if self.intent in ("percentage", "growth"):
            return self._said(value, REPLIES["value"].format(value=f"{written(value, 2)}%"))
        template = REPLIES["value" if len(tokens) == 1 or self.intent in ("distance", "average") else "sum"]
        result = self._cash(value) if self.money else written(value)
        if 1 < value.denominator <= LARGEST_PART and any("/" in text for text in self.slots.values()) and tokens[1:]:
            result += f", or {value}"
        return self._said(value, template.format(working=working(tokens), value=result))

    def _formula(self) -> list[Token]:
        if "terms" in self.slots:
            terms = [
                self._term(term) for term in re.split(r",? (?:and|to) |, |(?<=\d) (?=\d+\b(?!/))", self.slots["terms"])
            ]
            if len(terms) == 1 and self.that is not None and len(terms[0]) <= 2:
                terms.insert(0, [self.that])  # "add 5"
            if len(terms) == 1 and "+" not in terms[0]:
                raise NoSumError
            tokens = [token for term in terms for token in ("+", *term)][1:]
            return ["(", *tokens, ")", "÷", Fraction(len(terms))] if self.intent == "average" else tokens
        if "b" in self.slots or self.intent == "percentage":
            slots = {"b": "1"} | self.slots
            each = (self._term(slots[w[1]]) if w[0] == "{" else self.tokens(w) for w in FORMULAS[self.intent].split())
            return [token for tokens in each for token in tokens]
        tokens = self.tokens(self.slots["a"])
        if tokens and self.that is not None and (tokens[0] in BINDING or tokens[0] in ("²", "³")):
            is_signed = tokens[0] == "−" and any(token in BINDING for token in tokens[1:]) and self.intent == "sum"
            tokens = tokens if is_signed else [self.that, *tokens]  # "and times 3"
        is_quotient = self.intent == "sum" and "/" in self.slots["a"]
        if (
            len([token for token in tokens if token not in ("%", "(", ")")]) < 2 + (tokens[:1] in (["−"], ["+"]))
            and not is_quotient
        ):
            raise NoSumError  # a number alone is no sum
        if self.intent == "bare" and {"of", "out"} & set(self.slots["a"].split()) and all(map(_is_whole, tokens)):
            raise NoSumError  # "9 out of 10"
        return tokens

    def _term(self, text: str) -> list[Token]:
        tokens = self.tokens(text)
        value_of(tokens)
        return ["(", *tokens, ")"] if any(token in BINDING for token in tokens[1:]) else tokens

    def _bill(self) -> Answer:
        total, lines = self.value("bill"), []
        if self.intent == "usual_tip":
            tips = {name: self._cash(total * rate / 100) for name, rate in USUAL_TIPS.items()}
            return self._said(total, REPLIES["usual_tip"].format(**tips))
        if "rate" in self.slots:
            tip = total * self.value("rate") / 100
            total += tip
            lines.append(REPLIES["tip"].format(tip=self._cash(tip), total=self._cash(total)))
        if "ways" in self.slots:
            total = value_of([total, "÷", self.value("ways")])
            lines.append(REPLIES["split"].format(each=self._cash(total)))
        return self._said(total, " ".join(lines))

    def _cash(self, value: Fraction) -> str:
        pennies = int(abs(value) * 100 + Fraction(1, 2))
        whole = written(Fraction(pennies // 100))
        text = f"{'-' * (value < 0)}{self.money}{whole}{f'.{pennies % 100:02}' if pennies % 100 else ''}"
        return text if pennies == abs(value) * 100 else f"about {text}"

    def _said(self, value: Fraction, text: str) -> Answer:
        return reply("sum", text, value=str(value), money=self.money)


def _is_whole(token: Token) -> bool:
    return token in ("of", "÷") or (isinstance(token, Fraction) and token.denominator == 1)
