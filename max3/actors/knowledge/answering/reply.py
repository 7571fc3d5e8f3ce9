"""Put a finding into words, with its sources and with what a follow-up will need."""

from max3.actors.knowledge.answering.inquiry import Finding, Guess, unique_sources
from max3.events.cognition import VERDICT, WITNESSES
from max3.events.conversation import Answer, Focus
from max3.language.phrasing import listed, sentence
from max3.language.words import CLASS, Words

GUESSED = "knowledge.guessed"  # in the focus, of an answer that admits to a `Guess`


def reply(finding: Finding, question: Words) -> Answer:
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
            context=_context(finding),
        ),
    )


def _context(finding: Finding) -> dict[str, str]:
    witnesses = min((len(step.citations) for step in finding.steps if step.citations), default=0)
    context = {WITNESSES: str(witnesses)} | ({VERDICT: finding.verdict} if finding.verdict else {})
    return context | ({GUESSED: "yes"} if any(isinstance(each, Guess) for each in finding.admissions) else {})


def _around(question: Words, name: Words) -> tuple[str, str] | None:
    for start in range(len(question)) if name else ():
        if question[start : start + len(name)] == name:
            has_article = start and question[start - 1] in CLASS.articles
            return " ".join(question[: start - 1 if has_article else start]), " ".join(question[start + len(name) :])
    return None
