"""Reflection."""

from max3.actors.manager import Manager


class Reflection(Manager):
    name = "reflection"
