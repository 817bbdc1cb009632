# Puts the proxy of tls.yml in front of the balancer of cluster.yml. Name it after both.
services:
  atrium:
    environment:
      TRUST_PROXY: 2

  balancer:
    ports: !reset []

  proxy:
    environment:
      UPSTREAM: balancer:8000
