# HTTPS at PUBLIC_URL, through Caddy. TLS_CERTIFICATE is automatic, supplied or internal.
services:
  atrium:
    ports: !reset []
    environment:
      TRUST_PROXY: 1

  proxy:
    extends: { file: deploy/defaults.yml, service: confined }
    image: ${CADDY_IMAGE:-caddy:2.11}
    command: [sh, /etc/caddy/start.sh]
    # The second lets it read a supplied key that belongs to a user of the host.
    cap_add: [NET_BIND_SERVICE, DAC_READ_SEARCH]
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?set it in .env to the address that users open, such as https://atrium.example}
      TLS_CERTIFICATE: ${TLS_CERTIFICATE:-automatic}
      UPSTREAM: atrium:7860
      XDG_DATA_HOME: /data
    ports: ['80:80', '443:443']
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - ./deploy/start-caddy.sh:/etc/caddy/start.sh:ro
      - ./deploy/certs:/certs:ro
      - proxy:/data

volumes:
  proxy:
