import pytest
from click.testing import CliRunner

from max3.actors.reports import ActorStatus, Status
from max3.interfaces.cli import cli, main
from max3.interfaces.cli.output import estimated, printable
from tests.interfaces.local import opened, resident_of


def test_the_bar_keeps_moving_through_a_long_stage_but_never_fills():
    shares = [estimated(0.4, seconds) for seconds in (0, 1, 10, 100, 10_000)]
    assert shares == sorted(set(shares))
    assert shares[0] == 0.4
    assert shares[-1] < 1


def test_stored_text_cannot_steer_the_terminal():
    assert printable("a\x1b[2Jb\r\nc") == "a [2Jb c"


def test_help_cuts_no_summary_short():
    for words in [[], *([name] for name, command in cli.commands.items() if hasattr(command, "commands"))]:
        assert "..." not in CliRunner().invoke(cli, [*words, "--help"]).stdout.partition("Commands:")[2], words


def test_a_suggestion_ends_with_its_question_mark(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["max3", "ask", "--jsno"])
    monkeypatch.setattr("gc.freeze", lambda: None)
    with pytest.raises(SystemExit):
        main()
    assert "? See `max3 ask --help`" in capsys.readouterr().err.replace("?)", "?")


def test_status_gives_a_silent_actor_no_position_and_says_what_comes_next(monkeypatch, tmp_path):
    silent = ActorStatus(name="memory", pid=None, position=None, healthy=False, problem="not answering")
    found = Status(running=True, events=9, actors=[silent], pid=1, home=str(tmp_path), read_only=False)
    monkeypatch.setattr("max3.interfaces.client.Resident.status", lambda self: found)
    _, actor, advice = CliRunner().invoke(cli, ["status"], env={"MAX3_HOME": str(tmp_path)}).stdout.splitlines()
    assert actor.split() == ["memory", "pid", "-", "at", "-", "not", "answering"]
    assert "max3 repairs" in advice


def test_switching_autonomy_off_too_late_is_not_passed_over(monkeypatch, tmp_path):
    with opened(tmp_path / "home") as household:
        monkeypatch.setattr("max3.interfaces.client.Resident.up", lambda self, address: None)
        for module in ("lifecycle", "observer"):
            monkeypatch.setattr(f"max3.interfaces.cli.{module}.connect", lambda user=None: resident_of(household))
        assert CliRunner().invoke(cli, ["up"]).exit_code == 0
        monkeypatch.setenv("MAX3_NO_AUTONOMY", "1")
        assert "autonomy is still on" in str(CliRunner().invoke(cli, ["up"]).exception)
        assert "autonomy is still on" in CliRunner().invoke(cli, ["proposals"]).stdout
