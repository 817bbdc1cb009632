# What the other files extend. It is not for use by itself.
services:
  kept-running:
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: 20m, max-file: '5' }

  confined:
    extends: kept-running
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
