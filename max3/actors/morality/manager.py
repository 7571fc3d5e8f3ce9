"""Morality."""

from max3.actors.manager import Manager


class Morality(Manager):
    name = "morality"
