"""Put an answer, or small talk, into the model's words. If they fail a check, the plain ones go out."""

from typing import Literal

from max3.actors.skills.fluency.asking import Asking
from max3.events.conversation import Answer
from max3.events.registry import Record
from max3.language.clauses import KIND
from max3.language.firewall import check_chatter, check_restating
from max3.language.words import words_of

LONGEST_ANSWER = 40  # words: a longer one is a list, which a model only slows
CHAT = ("greeting", "thanks", "farewell", "noted", "musing")
WORD_FOR_WORD = ("emergency", "provenance", "repeat", "guess", "morality", "unverified", "book")


class Phrased(Record):
    reply: str


class Ruling(Record):
    verdict: Literal["faithful", "unfaithful"]


def phrased(asking: Asking, plain: Answer) -> Answer:
    if not _may_be_phrased(plain) or not asking.may("phrase"):
        return plain
    question, cited = asking.turn.text, tuple(source.event_id for source in plain.sources)
    if not (given := asking.ask("phrase", Phrased, {"question": question, "evidence": plain.text}, cited)):
        return plain
    text, is_recalled = " ".join(given.reply.reply.split()), all(source.source == "you" for source in plain.sources)
    if text == plain.text or not asking.passes("phrase", check_restating(text, plain.text, question, is_recalled)):
        return plain
    update = {"text": text, "confidence": min(plain.confidence, given.cap)}
    return plain.model_copy(update=update) if _is_upheld(asking, "phrase", text, plain.text, cited) else plain


def chatted(asking: Asking, plain: Answer) -> Answer:
    heard = asking.turn.text
    if plain.intent not in CHAT or plain.sources or not asking.may("chat"):
        return plain
    if not (given := asking.ask("chat", Phrased, {"heard": heard})):
        return plain
    text = " ".join(given.reply.reply.split())
    if not asking.passes("chat", check_chatter(text, heard)) or not _is_upheld(asking, "chat", text, "", ()):
        return plain
    text = f"{plain.text} {text}" if plain.intent == "musing" else text  # that nothing was kept must still be said
    return plain.model_copy(update={"text": text, "confidence": min(plain.confidence, given.cap)})


def _may_be_phrased(plain: Answer) -> bool:
    """Quotations stay as they were written, and so do passwords, in which even a capital matters."""
    words = words_of(plain.text)
    is_exact = plain.intent in WORD_FOR_WORD or "“" in plain.text or not KIND.credentials.isdisjoint(words)
    return plain.kind == "answer" and bool(plain.sources) and len(words) <= LONGEST_ANSWER and not is_exact


def _is_upheld(asking: Asking, use: str, text: str, evidence: str, cited: tuple[str, ...]) -> bool:
    """The judge can only veto, and its silence is a veto."""
    if not asking.manager.setup.settings.llm.judge:
        return True
    ruling = asking.ask("judge", Ruling, {"evidence": evidence, "reply": text}, cited)
    return asking.passes(use, None if ruling and ruling.reply.verdict == "faithful" else "judge")
