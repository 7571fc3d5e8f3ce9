import pytest

from max3.perception.fusion import fused


@pytest.mark.parametrize(
    ("speaker", "close", "in_view", "expected"),
    [
        (None, (), ["ana"], None),  # a face alone
        (None, ("ana",), ["ana"], None),  # the voice that was too near hers did not pass
        (None, ("ana", "ben"), ["ben", "cy"], "ben"),
        (None, ("ana", "ben"), ["ana", "ben"], None),
        (None, ("ana", "ben"), ["cy"], None),
        (None, ("ana", "ben"), [], None),
        ("ana", (), ["ben"], "ana"),
    ],
)
def test_a_face_only_settles_between_voices_that_passed(speaker, close, in_view, expected):
    assert fused(speaker, close, in_view) == expected
