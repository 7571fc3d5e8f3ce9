"""The real managers, log and engines in one process, without Ray."""

from datetime import UTC, datetime

from max3.actors.manager import Setup
from max3.actors.requests import Ask, Ingest, Mark, Personal, Recall
from max3.actors.runtime.follower import Follower
from max3.actors.wiring import wanted
from max3.actors.workspaces.report import Work
from max3.config.home import Home
from max3.config.models import obtain_embedder
from max3.config.settings import Settings
from max3.events.envelope import new_id
from max3.storage.log.reader import LogReader

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


class Household:
    def __init__(self, folder, starter=False, embed=True, **sections):
        self.home = Home.locate(folder)
        self.home.create()
        self.settings = Settings(knowledge={"starter": starter}, **{"learner": {"background": False}, **sections})
        self.embedder = obtain_embedder(self.settings.models) if embed else None
        self.start()

    def start(self):
        setup = Setup(self.home, self.settings, new_id(), self.embedder)
        self.followers = {kind.name: Follower(kind, setup, self) for kind in wanted(self.settings)}
        self.call("knowledge", "resume")

    def stop(self):
        for follower in self.followers.values():
            follower.close()

    def restart(self):
        self.stop()
        self.start()

    def call(self, manager, method, *args):
        return self.followers[manager].call(method, *args)

    def aside(self, job, *args):
        return job(*args)

    def rest(self):
        """Let every manager do its idle work."""
        for follower in self.followers.values():
            follower.catch_up().idle()
            follower.save()

    def ask(self, say, user="ana", at=NOON, **fields):
        request = Ask.parse({"say": say, "user": user, "at": at, "correlation_id": new_id(), **fields})
        return self.call("orchestrator", "ask", request)

    def recall(self, query, user="ana", k=5):
        return self.call("orchestrator", "memories.recall", Recall(query=query, user=user, k=k))

    def ingest(self, path, **fields):
        return self.call("orchestrator", "files.ingest", Ingest(path=path and str(path), member="ana", **fields))

    def work(self, tool, /, user="ana", workspace="shop", instance=None, folder=None, **arguments):
        seat = {"user": user, "workspace": workspace, "instance": instance, "folder": folder and str(folder)}
        request = Work.parse({**seat, "tool": tool, "arguments": arguments, "correlation_id": new_id()})
        return self.call("orchestrator", "agents.work", request)

    def held(self, user="ana"):
        return self.call("orchestrator", "memories.held", Personal(user=user))

    def digest(self):
        return self.call("orchestrator", "digest")

    def events(self):
        return list(LogReader(self.home).events())

    def logged(self, kind):
        return [event for event in self.events() if isinstance(event.payload, kind)]

    def payloads(self, kind):
        return [event.payload for event in self.logged(kind)]

    def mark_as_child(self, user):
        self.call("orchestrator", "membership.mark", Mark(user=user, child=True, correlation_id=new_id()))
