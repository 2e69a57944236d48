# A whole room on one machine: sh make_secrets.sh && docker compose up --build --wait
name: cardroom

x-logging: &logging
  driver: local # which rotates its files, as the default does not

x-cardroom: &cardroom
  image: cardroom:local
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging
  tmpfs: [/tmp]
  volumes:
    - data:/var/lib/cardroom
    - ./compose/room.toml:/etc/cardroom/room.toml:ro
  environment:
    CARDROOM_CONFIG: /etc/cardroom/room.toml
    CARDROOM_DATA_DIR: /var/lib/cardroom
    CARDROOM_GAMES: big_two,gong_zhu,osphe,pai_gow,thirteen
    CARDROOM_HOST: 0.0.0.0
    CARDROOM_INTERNAL_HOST: 0.0.0.0
    CARDROOM_PORT: 8080
    CARDROOM_LISTEN_PORT: 8081
    CARDROOM_METRICS_PORT: 8083
    CARDROOM_ADDRESSES: >-
      {"accounts": "accounts:8081",
      "ledger": "ledger:8081",
      "leaderboard": "leaderboard:8081",
      "lobby": "lobby:8081",
      "matchmaking": "matchmaking:8081",
      "table-big_two": "table-big-two:8081",
      "table-gong_zhu": "table-gong-zhu:8081",
      "table-osphe": "table-osphe:8081",
      "table-pai_gow": "table-pai-gow:8081",
      "table-thirteen": "table-thirteen:8081"}
    CARDROOM_NATS_URL: nats://nats:4222
    CARDROOM_DATABASE_URL: postgresql://cardroom:${POSTGRES_PASSWORD:?run deploy/make_secrets.sh}@postgresql:5432/cardroom
    CARDROOM_SERVICE_KEY: ${CARDROOM_SERVICE_KEY:?run deploy/make_secrets.sh}
    CARDROOM_OPERATOR_KEY: ${CARDROOM_OPERATOR_KEY:?run deploy/make_secrets.sh}
    CARDROOM_TOKEN_KEY: ${CARDROOM_TOKEN_KEY:?run deploy/make_secrets.sh}
    CARDROOM_NATS_TOKEN: ${CARDROOM_NATS_TOKEN:?run deploy/make_secrets.sh}
    # Passed on only if .env has them.
    CARDROOM_SMTP_PASSWORD:
    CARDROOM_OTHER_SERVICE_KEYS:
    CARDROOM_OTHER_OPERATOR_KEYS:
    CARDROOM_OTHER_TOKEN_KEYS:
    CARDROOM_OTHER_NATS_TOKENS:
    # The name in the record of the operator's actions.
    USER: ${USER:-cardroom}

x-service: &service
  <<: *cardroom
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - >-
        from http.client import HTTPConnection;
        port = HTTPConnection("127.0.0.1:8083");
        port.request("GET", "/readyz");
        raise SystemExit(port.getresponse().status != 200)
    interval: 10s
    timeout: 8s
    start_period: 2m

services:
  migrate:
    <<: *cardroom
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [migrate]
    depends_on:
      postgresql: { condition: service_healthy }

  gateway:
    <<: *service
    command: [serve, gateway]
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:8080:8080
      - ${PUBLISH_ON:-127.0.0.1}:8081:8081
  accounts:
    <<: *service
    command: [serve, accounts]
  ledger:
    <<: *service
    command: [serve, ledger]
  leaderboard:
    <<: *service
    command: [serve, leaderboard]
  lobby:
    <<: *service
    command: [serve, lobby]
  matchmaking:
    <<: *service
    command: [serve, matchmaking]
  table-big-two:
    <<: *service
    command: [serve, table, --game, big_two]
  table-gong-zhu:
    <<: *service
    command: [serve, table, --game, gong_zhu]
  table-osphe:
    <<: *service
    command: [serve, table, --game, osphe]
  table-pai-gow:
    <<: *service
    command: [serve, table, --game, pai_gow]
  table-thirteen:
    <<: *service
    command: [serve, table, --game, thirteen]

  # docker compose run --rm admin status
  admin:
    <<: *cardroom
    profiles: [admin]
    entrypoint: [cardroom, admin]
    command: [--help]

  postgresql:
    image: postgres:15-bookworm # the version of the image's pg_dump
    restart: unless-stopped
    logging: *logging
    shm_size: 256m
    environment:
      POSTGRES_USER: cardroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make_secrets.sh}
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardroom]
      interval: 5s
      start_period: 1m

  nats:
    image: nats:2.10-alpine
    restart: unless-stopped
    logging: *logging
    command: [nats-server, --config, /etc/nats/cardroom.conf]
    configs:
      - { source: nats, target: /etc/nats/cardroom.conf }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - prometheus:/prometheus
      - ./compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/rules.yml:/etc/prometheus/rules.yml:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s
      start_period: 1m

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/make_secrets.sh}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/var/lib/grafana/dashboards:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 1m

configs:
  # A file, because anyone on the machine can read a command line.
  nats:
    content: |
      port: 4222
      http: "127.0.0.1:8222"
      authorization { token: "${CARDROOM_NATS_TOKEN:?run deploy/make_secrets.sh}" }

volumes:
  data: # mail, while no SMTP server is set
  grafana:
  postgresql:
  prometheus:
