#!/usr/bin/env bash
# Runs a command with a real model as the internal one. With LLM_INTERNAL_BASE_URL set, that one.
# Otherwise a small one from Hugging Face behind llama-server, which needs python3 and llama-server or micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [ -z "${LLM_INTERNAL_BASE_URL:-}" ]; then
  model=${SMALL_MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}
  cache=$PWD/.cache/real-model
  weights=$cache/${model##*/}.gguf
  port=${LLAMA_PORT:-18080}
  PATH=$PATH:$cache/llama.cpp/bin

  command -v llama-server >/dev/null || micromamba create -y -q -p "$cache/llama.cpp" -c conda-forge llama.cpp
  if [ ! -f "$weights" ]; then
    python3 -m venv "$cache/python"
    "$cache/python/bin/pip" install -q gguf huggingface_hub ml_dtypes safetensors
    "$cache/python/bin/python" test/real-model/to_gguf.py "$model" "$weights"
  fi

  llama-server -m "$weights" --host 127.0.0.1 --port "$port" -c 4096 -np 1 --seed 1 >"$cache/server.log" 2>&1 &
  server=$!
  trap 'kill $server' EXIT
  until curl -sf "http://127.0.0.1:$port/health" >/dev/null; do
    kill -0 $server || { cat "$cache/server.log"; exit 1; }
    sleep 1
  done
  export LLM_INTERNAL_BASE_URL=http://127.0.0.1:$port/v1 LLM_INTERNAL_MODEL=$model
  export LLM_INTERNAL_PROFILE=llama.cpp LLM_INTERNAL_CONTEXT_TOKENS=4096
fi

"$@"
