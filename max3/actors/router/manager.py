"""Router."""

from max3.actors.manager import Manager


class Router(Manager):
    name = "router"
