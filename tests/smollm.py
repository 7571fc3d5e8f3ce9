"""SmolLM2 for llama.cpp, made from its publisher's weights. `python -m tests.smollm 1.7B` prints the path."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import numpy as np

from max3.config.models import Model, made_models

FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
QUANTISED = {"1.7B": "Q4_K_M"}  # the smaller ones stay at 8 bits, since they have little sense to spare
START_S = 120


def program(name):
    """One of llama.cpp's, from the folder that LLAMA_CPP_BIN names or else from PATH. None if it isn't there."""
    return shutil.which(name, path=os.environ.get("LLAMA_CPP_BIN"))


def _tensors(path):
    """A safetensors file is a JSON header and then raw arrays. NumPy has no bfloat16: it is half of a float32."""
    raw = np.memmap(path, np.uint8, "r")
    start = 8 + int.from_bytes(raw[:8], "little")
    for name, entry in json.loads(bytes(raw[8:start])).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            first, last = entry["data_offsets"]
            halves = np.asarray(raw[start + first : start + last]).view(np.uint16).reshape(entry["shape"])
            yield name, (halves.astype(np.uint32) << 16).view(np.float32)


def _describe(writer, folder, config):
    from gguf import TokenType

    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([TokenType.CONTROL if token in special else TokenType.NORMAL for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_add_space_prefix(False)
    writer.add_chat_template(json.loads((folder / "tokenizer_config.json").read_bytes())["chat_template"])


def convert(folder, target):
    import gguf

    config = json.loads((folder / "config.json").read_bytes())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, folder, config)
    for name, tensor in _tensors(folder / "model.safetensors"):
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, and transformers a head's halves
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        # Casting to 16 bits is quick, and llama-quantize does the rest faster than NumPy would.
        writer.add_tensor(names.get_name(name, (".weight",)), tensor.astype(np.float16) if tensor.ndim > 1 else tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def weights(size="135M"):
    """Fetched and converted once."""
    kind = QUANTISED.get(size, "Q8_0")
    made = made_models("gguf") / f"SmolLM2-{size}-Instruct-{kind}.gguf"
    if not made.exists():
        folder = Model("smollm", f"HuggingFaceTB/SmolLM2-{size}-Instruct", FILES).obtain()
        whole, small = (made.with_suffix(f".{os.getpid()}.{step}") for step in ("whole", "small"))
        try:
            convert(folder, whole)
            subprocess.run([program("llama-quantize"), whole, small, kind, "2"], check=True, capture_output=True)
            small.replace(made)
        finally:
            whole.unlink(missing_ok=True)
            small.unlink(missing_ok=True)
    return made


@contextmanager
def served(size="135M", threads=1):
    """The URL of a llama-server of its own. More threads than free cores make it many times slower."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads {threads} --ctx-size 4096 --parallel 1 --no-warmup --offline"
    command = [program("llama-server"), "--model", weights(size), "--alias", f"SmolLM2-{size}", *options.split()]
    url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + START_S
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _is_ready(url):
                assert server.poll() is None, "llama-server ended as it started"
                assert time.monotonic() < deadline, "llama-server did not start"
                time.sleep(0.1)
            yield url
        finally:
            server.kill()


def _is_ready(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health", trust_env=False).is_success
    return False


if __name__ == "__main__":
    print(weights(*sys.argv[1:2]))
