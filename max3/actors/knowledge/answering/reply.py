"""Put a finding into words, with its sources and with what a follow-up will need."""

import re

from max3.actors.knowledge.answering.inquiry import Finding, Guess
from max3.actors.knowledge.answering.senses import PRONOUNS
from max3.events.cognition import VERDICT, WITNESSES
from max3.events.conversation import Answer, Focus, unique_sources
from max3.events.vocabulary import PLACES, name_key
from max3.language.phrasing import listed, sentence, with_the
from max3.language.words import CLASS, Words, words_of

GUESSED = "knowledge.guessed"  # in the focus, of an answer that admits to a `Guess`
PLACE = "knowledge.place"  # in the focus: the words that were taken for a place's name
OBSCURE = "knowledge.obscure"  # beside that, if the place is small or those words are not its usual name
KNOWN = 5.0  # in prominence: a hundred thousand people
QUOTED = "knowledge.quoted"  # in the focus: the question in a form that can be quoted later
POSSESSIVES = ("its", "their", "his", "her")


def reply(finding: Finding, question: Words, typed: str = "") -> Answer:
    steps = finding.steps
    spoken = dict.fromkeys(sentence(step.text, step.confidence) for step in steps if step.spoken)
    admissions = map(sentence, dict.fromkeys(finding.admissions))
    chain = (
        sentence(f"{step.text} (from {listed([citation.source for citation in step.citations])})", step.confidence)
        for step in steps
        if step.citations
    )
    return Answer(
        text=" ".join(filter(None, [finding.opening, *spoken, *admissions])),
        kind=finding.kind,
        intent=finding.intent,
        confidence=min(step.confidence for step in steps),
        sources=unique_sources(citation for step in steps for citation in step.citations),
        chain=tuple(dict.fromkeys(chain)),
        focus=Focus(
            subjects=tuple(entity.id for entity in ([finding.subject] if finding.subject else finding.entities[:1])),
            answers=tuple(entity.id for entity in finding.entities[:2]),
            question=" ".join(question),
            around=_around(question, finding.named),
            context=_context(finding)
            | _naming(finding)
            | ({QUOTED: _quoted(finding, question, typed)} if typed else {}),
        ),
    )


def _quoted(finding: Finding, question: Words, typed: str) -> str:
    """With the asker's capitals and apostrophes, and the subject's name in place of a pronoun."""
    tokens = (token.strip('.,;:!?“”"') for token in typed.split()[1:])  # the first may have a capital for nothing
    spelt = {words_of(token): token for token in tokens}
    if (subject := finding.subject) and finding.named in PRONOUNS:
        form = "{}'s" if finding.named[0] in POSSESSIVES else "in {}" if finding.named == ("there",) else "{}"
        spelt[finding.named] = form.format(with_the(subject.name))
    elif subject:
        spelt[words_of(subject.name)] = subject.name
    said, rest = [], question
    while rest:
        size = next((n for n in range(len(rest), 1, -1) if rest[:n] in spelt), 1)
        said.append(spelt.get(rest[:size], rest[0]))
        rest = rest[size:]
    return with_apostrophes(" ".join(said))


def with_apostrophes(words: str) -> str:
    return re.sub(r"(?<=\w) (s|t|re|ve|ll)(?= |$)", r"'\1", words)


def _context(finding: Finding) -> dict[str, str]:
    witnesses = min((len(step.citations) for step in finding.steps if step.citations), default=0)
    context = {WITNESSES: str(witnesses)} | ({VERDICT: finding.verdict} if finding.verdict else {})
    return context | ({GUESSED: "yes"} if any(isinstance(each, Guess) for each in finding.admissions) else {})


def _naming(finding: Finding) -> dict[str, str]:
    """By this the asker's own Raj is told from Rājkot."""
    place, name = finding.subject, " ".join(finding.named)
    if not place or place.category not in PLACES or not name or finding.named in PRONOUNS:
        return {}
    is_obscure = place.prominence < KNOWN or name_key(name) != name_key(place.name)
    return {PLACE: name} | ({OBSCURE: "yes"} if is_obscure else {})


def _around(question: Words, name: Words) -> tuple[str, str] | None:
    for start in range(len(question)) if name else ():
        if question[start : start + len(name)] == name:
            has_article = start and question[start - 1] in CLASS.articles
            return " ".join(question[: start - 1 if has_article else start]), " ".join(question[start + len(name) :])
    return None
