"""What keeps dependencies from contacting other hosts. Apply it before importing any of them."""

import os

ENVIRONMENT = {
    # Otherwise Ray swaps 127.0.0.1 for the LAN address, which it finds through a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Ray reports even that reporting is off, unless it has nowhere to report to.
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled",
    # Under `uv run`, Ray would copy the working folder and install it again for each worker.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # A call made while Ray is down would otherwise start a cluster with none of MAX's settings.
    "RAY_ENABLE_AUTO_CONNECT": "0",
    "ORT_DISABLE_TELEMETRY": "1",
    # Otherwise LiteLLM fetches a price list as it is imported.
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    # Otherwise it reads keys and addresses from any .env file above it.
    "LITELLM_MODE": "PRODUCTION",
    # vLLM reports usage, and finds its address as Ray does.
    "VLLM_NO_USAGE_STATS": "1",
    "VLLM_HOST_IP": "127.0.0.1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}


def stay_offline() -> None:
    os.environ.update(ENVIRONMENT)
