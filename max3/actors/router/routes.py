"""Which models are set for a call, in the order in which they are tried."""

import os
from dataclasses import dataclass, field

from max3.actors.router.calls import Call, Tier
from max3.actors.router.served import ready_server
from max3.config.addresses import is_loopback
from max3.config.home import Home
from max3.config.settings import Cloud, Llm, Settings

NO_KEY = "none"  # given no key at all, LiteLLM would send one that it found in the environment


@dataclass(frozen=True)
class Route:
    tier: Tier
    url: str | None  # a cloud provider has its own
    model: str | None  # None for the first that the server lists
    key: str | None = field(default=NO_KEY, repr=False)  # None for the provider's usual variable

    @property
    def is_here(self) -> bool:
        return self.tier == "local" and is_loopback(self.url or "")


def _local(llm: Llm, url: str | None, model: str | None) -> list[Route]:
    key = llm.key.get_secret_value() if llm.key and url == llm.url else NO_KEY
    return [Route("local", url, model, key)] if url else []


def local_routes(home: Home, llm: Llm) -> list[Route]:
    routes = _local(llm, llm.url, llm.model)
    if served := ready_server(home):
        routes.append(Route("local", served.url, served.model, served.key))
    if llm.fallback or llm.fallback_url:
        routes += _local(llm, llm.fallback_url or llm.url, llm.fallback)
    return list(dict.fromkeys(routes))


def judge_routes(home: Home, llm: Llm) -> list[Route]:
    """It has no fallback, since a model is a poor judge of its own words."""
    if url := llm.judge_url or llm.url:
        return _local(llm, url, llm.judge)
    return [Route("local", served.url, llm.judge, served.key)] if (served := ready_server(home)) else []


def cloud_routes(cloud: Cloud) -> list[Route]:
    if not cloud.enabled:
        return []
    if cloud.key_variable:
        key = os.environ.get(cloud.key_variable)  # without it, a prompt would leave only to be refused
        return [Route("cloud", cloud.url, cloud.model, key)] if key else []
    return [Route("cloud", cloud.url, cloud.model, NO_KEY if cloud.url else None)]


def routes_for(call: Call, home: Home, settings: Settings) -> list[Route]:
    if call.is_judge and settings.llm.judge:
        return judge_routes(home, settings.llm)
    local, cloud = local_routes(home, settings.llm), cloud_routes(settings.cloud)
    return cloud + local if call.asked_for_cloud else local + cloud
