from max3.interfaces.cli.output import estimated, printable


def test_the_bar_keeps_moving_through_a_long_stage_but_never_fills():
    shares = [estimated(0.4, seconds) for seconds in (0, 1, 10, 100, 10_000)]
    assert shares == sorted(set(shares))
    assert shares[0] == 0.4
    assert shares[-1] < 1


def test_stored_text_cannot_steer_the_terminal():
    assert printable("a\x1b[2Jb\r\nc") == "a [2Jb c"
