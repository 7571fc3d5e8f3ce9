"""Kuzu and Ladybug can't be loaded together, so each runs in a process of its own, and tests hold proxies."""

from multiprocessing.managers import BaseManager

from max3.storage.graph.engine import Graph


def built(engine, folder, rows):
    """As MAX uses them: a delta as built, and a generation opened again read-only."""
    graph = Graph.build(engine, folder, rows)
    if folder is None:
        return graph
    graph.close()
    return Graph(engine, folder)


class EngineProcess(BaseManager):
    pass


EngineProcess.register("built", built)
