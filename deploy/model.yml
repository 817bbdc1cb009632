# llama.cpp as the internal model, on the CPU. MODEL_FILE names a GGUF file in deploy/models.
x-with-model: &with-model
  environment:
    LLM_INTERNAL_BASE_URL: http://model:8080/v1
    LLM_INTERNAL_MODEL: ${MODEL_FILE}
    LLM_INTERNAL_PROFILE: llama.cpp
    LLM_INTERNAL_CONTEXT_TOKENS: ${MODEL_CONTEXT_TOKENS:-16384}
    LLM_INTERNAL_CONCURRENCY: 1
    # A company's proxy cannot reach the model, and must not see its prompts. Programs differ in the name they read.
    NO_PROXY: &no-proxy model,${NO_PROXY:-${no_proxy:-}}
    no_proxy: *no-proxy

services:
  atrium: *with-model
  worker: *with-model
  demo: *with-model

  model:
    extends: { file: deploy/defaults.yml, service: confined }
    image: atrium-model
    pull_policy: never
    build:
      context: .
      dockerfile: deploy/model.Dockerfile
      args:
        MICROMAMBA_IMAGE:
        CONDA_MIRROR:
        MIRROR_CA:
    init: true
    command:
      - --model
      - /models/${MODEL_FILE:?set it in .env to the name of a GGUF file in deploy/models}
      - --ctx-size
      - ${MODEL_CONTEXT_TOKENS:-16384}
      - --parallel
      - '1'
      - --host
      - 0.0.0.0
      - --port
      - '8080'
      - --offline
      - --no-slots
    volumes: ['./deploy/models:/models:ro']
