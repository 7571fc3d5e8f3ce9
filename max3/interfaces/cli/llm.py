"""llm: serve, stop and status."""

from collections.abc import Iterator

import click

from max3.actors.router.report import LlmStatus
from max3.config.home import Home
from max3.interfaces.cli.output import ProgressBar, connect, json_option, show

NO_MODEL = "No local model is set. Run `max3 llm serve`, or set llm.url to a server such as Ollama or llama.cpp."
UNSUPERVISED = "Its supervisor is gone. Run `max3 llm serve` to start afresh, or `max3 llm stop`."


@click.group()
def llm() -> None:
    """Run a local language model, and see which MAX uses."""


def _lines(found: LlmStatus) -> Iterator[str]:
    if serving := found.serving:
        restarts = f" Restarts: {serving.restarts}." * bool(serving.restarts)
        problem = f" Last problem: {serving.problem}." * bool(serving.problem)
        yield f"vLLM with {serving.model}: {serving.state}.{restarts}{problem}"
        yield from [UNSUPERVISED] * (serving.state == "unsupervised")
    elif not found.servers:
        yield NO_MODEL
    for each in found.servers:
        rest = f" After failing, it is left alone for {each.rests_for_s:.0f} s more." * bool(each.rests_for_s)
        yield f"{each.role.title()}: {each.model or 'the server'} at {each.url}: {each.problem or 'it answers'}.{rest}"
    yield f"Cloud: {found.cloud or 'off'}{f', but {found.cloud_problem}' if found.cloud_problem else ''}."
    if found.is_loading:
        yield "MAX is still loading LiteLLM, which takes some seconds."


@llm.command()
@click.option("--model", help="A hub name or a folder. Default: the vllm.model setting.")
@json_option
def serve(model: str | None, as_json: bool) -> None:
    """Start vLLM and keep it running. A running MAX uses it at once."""
    try:
        found = connect().llm.serve(model, ProgressBar())
    except KeyboardInterrupt:
        click.echo("If vLLM had begun to start, it goes on. `max3 llm stop` ends it.", err=True)
        raise
    show(found, as_json, *_lines(found))


@llm.command()
@json_option
def stop(as_json: bool) -> None:
    """Stop vLLM and free its memory."""
    from max3.interfaces.serving import control

    was_running = control.stop(Home.locate())  # without the settings, so that a bad one can't stand in the way
    show({"running": False}, as_json, "The model has stopped." if was_running else "No model was being served.")


@llm.command()
@json_option
def status(as_json: bool) -> None:
    """Say which models are set and whether they answer, without starting anything."""
    found = connect().llm.status()
    show(found, as_json, *_lines(found))


COMMANDS = (llm,)
