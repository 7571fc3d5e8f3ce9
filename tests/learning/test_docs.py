import re
from pathlib import Path


def test_the_manuals_examples_run(capsys):
    page = (Path(__file__).parents[2] / "docs/learning.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    guess, path, feeling = capsys.readouterr().out.splitlines()
    assert guess.startswith("town 0 ")
    assert path == "(('kid 0', 'has mother', 'mum 0'), ('mum 0', 'lives in', 'town 0'))"
    assert feeling == "fear"
