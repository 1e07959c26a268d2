# The room server and Caddy. Both use the machine's own network, as limits and STUN need each
# player's true address, which a published port can hide.
name: cubecade

services:
  rooms:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    command: ["--bind", "127.0.0.1:3536", "--behind-proxy"]
    network_mode: host
    volumes: ["leaderboard:/data"]
    read_only: true
    tmpfs: ["/tmp"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      CUBECADE_DOMAIN: ${CUBECADE_DOMAIN:?Set CUBECADE_DOMAIN to this server's name}
    network_mode: host
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    restart: unless-stopped

volumes:
  leaderboard:
  certificates:
