"""Put the console together."""

import pkgutil
import warnings
from collections.abc import Callable
from importlib import import_module, metadata

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from pydantic.warnings import UnsupportedFieldAttributeWarning
from starlette.staticfiles import StaticFiles

from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.client import Resident
from max3.interfaces.console import routes
from max3.interfaces.console.access import Console
from max3.interfaces.console.due import Due
from max3.interfaces.console.guard import ASSETS, Guard, refusal
from max3.interfaces.console.sessions import Sessions
from max3.interfaces.console.speech import Speech

ABOUT = (
    "Every route needs the cookie that a link from `max3 console` sets, and acts as that member. Anything but GET "
    'also needs an `Origin` header with the console\'s own address. A failure is `{"detail": "one line"}`. '
    "If a browser opened the link, each request also needs its `localStorage.proof`, as `Max3-Proof` or `?proof=`."
)


def _page() -> Response:
    return HTMLResponse((ASSETS / "index.html").read_bytes())


def _invalid(_: Request, error: Exception) -> Response:
    """One line, which does not repeat the input."""
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    return refusal(422, f"Bad {first['loc'][-1]}: {first['msg']}. Correct it and try again.")


def build(home: Home, settings: Settings, port: int, connect: Callable[[str], Resident]) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN. The console draws its own, at #/api.
    app = FastAPI(
        title="MAX",
        description=ABOUT,
        version=metadata.version("max3"),
        docs_url=None,
        redoc_url=None,
        # Newer releases would otherwise follow OTEL_* variables, and export addresses and errors. Older ones ignore it.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.console = console = Console(home, port, connect, Sessions(home), Speech(settings), Due(connect))
    for found in pkgutil.iter_modules(routes.__path__):
        if router := getattr(import_module(f"{routes.__name__}.{found.name}"), "router", None):
            app.include_router(router)
    app.add_api_route("/", _page, include_in_schema=False)
    app.mount("/assets", StaticFiles(directory=ASSETS))
    app.add_exception_handler(RequestValidationError, _invalid)
    app.add_middleware(Guard, console.sessions, port)
    with warnings.catch_warnings(action="ignore", category=UnsupportedFieldAttributeWarning):  # of FastAPI's own making
        app.openapi()  # this builds every route now, so that no view's first load pays for it
    return app


def server_of(app: FastAPI) -> uvicorn.Server:
    """There is no access log: an address can hold a token, or what someone searched for."""
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)
