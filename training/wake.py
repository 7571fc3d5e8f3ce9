"""Train the head that MAX ships for "hey max": python -m training.wake

It is `max3 voice train-wake "hey max"` with more of everything. It hears no real person, and never Piper's cori or
espeak-ng's voices, which benchmarks.wake keeps for testing. docs/voice.md credits the voices and the embeddings.
"""

from max3.config.extras import require_extra


def main() -> None:
    require_extra("voice")
    from max3.perception.wake.head import SHIPPED
    from max3.perception.wake.training import Recipe, train

    recipe = Recipe(blends=9, sayings=560, near_misses=420, talk=490, scenes=1000, steps=2500)
    print(train("hey max", [], lambda doing, done: None, recipe).save(SHIPPED))


if __name__ == "__main__":
    main()
