"""OpenTelemetry spans across actors. Nothing is recorded, let alone sent, unless `telemetry.endpoint` is set.

A turn's trace ID is its correlation ID. Spans hold names and IDs, never anything that someone said.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from max3.config.settings import Telemetry
from max3.events.envelope import id_number

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider

Carrier = dict[str, str]
CORRELATION = "max3.correlation_id"
EXPORT_TIMEOUT_S = 2
_current: ContextVar[Carrier | None] = ContextVar("carrier", default=None)


def carrier() -> Carrier | None:
    """What a call must carry to continue the current trace."""
    return _current.get()


class Tracing:
    def __init__(self, settings: Telemetry, service: str) -> None:
        self._provider = _provider(settings.endpoint, service) if settings.endpoint else None

    @contextmanager
    def span(self, name: str, parent: Carrier | None) -> Iterator[None]:
        """`parent` holds the correlation ID and, except at the root, a W3C traceparent."""
        if self._provider is None or parent is None:
            yield
            return
        from opentelemetry.trace import StatusCode, set_span_in_context
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        propagator, onward = TraceContextTextMapPropagator(), dict(parent)
        token = _current.set(onward)
        span = self._provider.get_tracer("max3").start_span(name, propagator.extract(parent))
        span.set_attribute(CORRELATION, parent[CORRELATION])
        propagator.inject(onward, set_span_in_context(span))
        try:
            yield
        except Exception as error:
            span.set_status(StatusCode.ERROR, type(error).__name__)
            raise
        finally:
            span.end()
            _current.reset(token)

    def flush(self) -> None:
        if self._provider:
            self._provider.force_flush(EXPORT_TIMEOUT_S * 1000)


def _provider(endpoint: str, service: str) -> "TracerProvider":
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.sdk.trace.id_generator import RandomIdGenerator

    class CorrelatedIds(RandomIdGenerator):
        def generate_trace_id(self) -> int:
            current = carrier()
            return id_number(current[CORRELATION]) if current else super().generate_trace_id()

    url = endpoint.rstrip("/").removesuffix("/v1/traces") + "/v1/traces"
    provider = TracerProvider(resource=Resource({"service.name": f"max3.{service}"}), id_generator=CorrelatedIds())
    exporter = OTLPSpanExporter(url, timeout=EXPORT_TIMEOUT_S)
    provider.add_span_processor(BatchSpanProcessor(exporter, schedule_delay_millis=1000))
    return provider
