"""Emotion."""

from max3.actors.manager import Manager


class Emotion(Manager):
    name = "emotion"
