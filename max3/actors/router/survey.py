"""Ask each local server what it has. No prompt is sent, LiteLLM is not needed, and the cloud is left alone."""

import asyncio
from collections.abc import Mapping
from typing import Literal

from max3.actors.router.report import LlmStatus, ServerStatus, Serving
from max3.actors.router.routes import Route, cloud_routes, judge_routes, local_routes
from max3.actors.router.served import Served
from max3.actors.router.wire import chat_models, outcome_of
from max3.config.home import Home
from max3.config.settings import Settings

Role = Literal["main", "fallback", "judge"]
PROBE_S = 3
PROBLEMS = {"unreachable": "nothing listens there", "refused": "it refuses; check the address and llm.key"}


async def _probe(role: Role, route: Route, rests_for_s: float) -> ServerStatus:
    model, problem = route.model, None
    try:
        names = await asyncio.wait_for(chat_models(route), PROBE_S)
    except TimeoutError:
        problem = f"no answer in {PROBE_S} s"
    except Exception as error:
        problem = PROBLEMS.get(outcome_of(error), "it gives no list of models; it may still be loading")
    else:
        model = model or next(iter(names), None)
        # llama.cpp has one model, and takes any name for it.
        if not names or (len(names) > 1 and {model, f"{model}:latest"}.isdisjoint(names)):
            problem = f"it has only {', '.join(names)}" if names else "it has no model"
    return ServerStatus(role=role, url=route.url or "", model=model, problem=problem, rests_for_s=rests_for_s)


def _serving(home: Home) -> Serving | None:
    if not (served := Served.read(home)):
        return None
    server, is_kept = served.server.find() if served.server else None, served.supervisor.find()
    if served.state != "failed" and not is_kept and not any(child.find() for child in served.children) and not server:
        return None
    state = "restarting" if served.state == "ready" and not server else served.state
    return Serving(
        model=served.model,
        state=state if is_kept or state == "failed" else "unsupervised",
        pid=server.pid if server else None,
        restarts=served.restarts,
        problem=served.problem,
    )


async def survey(home: Home, settings: Settings, rests: Mapping[Route, float]) -> LlmStatus:
    roles: list[tuple[Role, Route]] = [
        ("fallback" if place else "main", route) for place, route in enumerate(local_routes(home, settings.llm))
    ]
    if settings.llm.judge:
        roles += [("judge", route) for route in judge_routes(home, settings.llm)]
    servers = await asyncio.gather(*(_probe(role, route, rests.get(route, 0)) for role, route in roles))
    cloud = settings.cloud
    return LlmStatus(
        available=any(each.role != "judge" and not each.problem and not each.rests_for_s for each in servers),
        servers=tuple(servers),
        serving=_serving(home),
        cloud=cloud.model if cloud.enabled else None,
        cloud_problem="the key's variable is not set" if cloud.enabled and not cloud_routes(cloud) else None,
    )
