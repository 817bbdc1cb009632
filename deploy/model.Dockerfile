ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2

FROM ${MICROMAMBA_IMAGE} AS model
ARG CONDA_MIRROR
ARG MIRROR_CA
USER 0:0
RUN if [ -n "$MIRROR_CA" ]; then echo "$MIRROR_CA" >/tmp/ca.pem && export MAMBA_SSL_VERIFY=/tmp/ca.pem; fi \
  && micromamba create --yes --prefix /opt/llama --root-prefix /tmp/mamba \
    --override-channels --channel "${CONDA_MIRROR:-conda-forge}" 'llama.cpp>=9222=cpu*' curl \
  && rm -rf /tmp/mamba /tmp/ca.pem
USER 1000:1000
EXPOSE 8080
# A large model takes minutes to load.
HEALTHCHECK --interval=10s --start-period=10m \
  CMD ["/opt/llama/bin/curl", "--silent", "--fail", "--noproxy", "*", "http://127.0.0.1:8080/health"]
ENTRYPOINT ["/opt/llama/bin/llama-server"]
