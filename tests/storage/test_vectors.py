import subprocess
import sys

RACE = """
import sys, threading, time
from pathlib import Path
import pyarrow as pa
from max3.storage import vectors

threading.Thread(target=vectors.load_engine).start()
while "lancedb" not in sys.modules:
    time.sleep(0.001)
columns = {field.name: pa.nulls(1, field.type) for field in vectors.COLUMNS}
rows = pa.table(columns | {"terms": ["word"], "vector": pa.array([[1.0]], pa.list_(pa.float32(), 1))})
print(len(vectors.Shard.write(Path(sys.argv[1]), rows).whole()))
"""


def test_a_shard_can_be_written_while_another_thread_is_loading_lancedb(tmp_path):
    done = subprocess.run([sys.executable, "-c", RACE, tmp_path], capture_output=True, text=True)
    assert (done.stdout, "Error" in done.stderr) == ("1\n", False), done.stderr
