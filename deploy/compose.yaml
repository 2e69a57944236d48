# A whole room on one machine: sh make_secrets.sh && docker compose up --build --wait
name: cardroom

x-logging: &logging
  driver: local # which rotates its files, as the default does not

# Each process is given only the groups of variables that it uses. A variable without a value is
# passed on only if .env has it.
x-variables:
  room: &room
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
      "tournament": "tournament:8081",
      "backoffice": "backoffice:8081",
      "table-big_two": "table-big-two:8081",
      "table-gong_zhu": "table-gong-zhu:8081",
      "table-osphe": "table-osphe:8081",
      "table-pai_gow": "table-pai-gow:8081",
      "table-thirteen": "table-thirteen:8081"}
    CARDROOM_NATS_URL: nats://nats:4222
  database: &database
    CARDROOM_DATABASE_URL: postgresql://cardroom_services:${DATABASE_PASSWORD:?run deploy/make_secrets.sh}@postgresql:5432/cardroom
  bus: &bus
    CARDROOM_NATS_TOKEN: ${CARDROOM_NATS_TOKEN:?run deploy/make_secrets.sh}
    CARDROOM_OTHER_NATS_TOKENS:
  service-key: &service-key
    CARDROOM_SERVICE_KEY: ${CARDROOM_SERVICE_KEY:?run deploy/make_secrets.sh}
    CARDROOM_OTHER_SERVICE_KEYS:
  operator-key: &operator-key
    CARDROOM_OPERATOR_KEY: ${CARDROOM_OPERATOR_KEY:?run deploy/make_secrets.sh}
    CARDROOM_OTHER_OPERATOR_KEYS:
  token-key: &token-key
    CARDROOM_TOKEN_KEY: ${CARDROOM_TOKEN_KEY:?run deploy/make_secrets.sh}
    CARDROOM_OTHER_TOKEN_KEYS:

x-settings: &settings ./compose/room.toml:/etc/cardroom/room.toml:ro
x-brand: &brand ./compose/brand:/etc/cardroom/brand:ro

x-cardroom: &cardroom
  image: cardroom:local
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging
  networks: [room, database]
  tmpfs: [/tmp]
  volumes: [*settings]

x-service: &service
  <<: *cardroom
  environment:
    <<: [*room, *database, *bus, *service-key, *operator-key]
  tmpfs: [/tmp, "/var/lib/cardroom:uid=10001,gid=10001,mode=0700"]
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
    environment:
      <<: [*room, *database]
    networks: [database]
    volumes: [*settings, "data:/var/lib/cardroom"]
    depends_on:
      database-role: { condition: service_completed_successfully }

  gateway:
    <<: *service
    command: [serve, gateway]
    environment:
      <<: [*room, *bus, *service-key, *token-key]
    networks: [room]
    volumes: [*settings, *brand]
    # It writes nothing, so its data folder stays on Docker's own disk, whose space it reports.
    tmpfs: [/tmp]
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:8080:8080
      - ${PUBLISH_ON:-127.0.0.1}:8081:8081
  accounts:
    <<: *service
    command: [serve, accounts]
    volumes: [*settings, *brand]
    environment:
      <<: [*room, *database, *bus, *service-key, *operator-key, *token-key]
      CARDROOM_SMTP_PASSWORD:
      CARDROOM_IDENTITY_CLIENT_SECRETS:
  ledger:
    <<: *service
    command: [serve, ledger]
  leaderboard:
    <<: *service
    command: [serve, leaderboard]
  lobby:
    <<: *service
    command: [serve, lobby]
    environment:
      <<: [*room, *database, *bus, *service-key]
  matchmaking:
    <<: *service
    command: [serve, matchmaking]
    environment:
      <<: [*room, *database, *bus, *service-key]
  tournament:
    <<: *service
    command: [serve, tournament]
  backoffice:
    <<: *service
    command: [serve, backoffice]
    environment:
      <<: [*room, *database, *bus, *service-key, *operator-key]
      # Docker forwards a port to the container's own address, so loopback won't do in there.
      CARDROOM_SERVER_API_HOST: 0.0.0.0
      CARDROOM_SERVER_API_PLAIN_TEXT: "true"
    # The server API, for this machine alone, whatever PUBLISH_ON is.
    ports: ["127.0.0.1:8170:8170", "127.0.0.1:8171:8171"]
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
    environment:
      <<: [*room, *database, *bus, *operator-key]
      USER: ${USER:-cardroom} # the name in the record of the operator's actions
    volumes: [*settings, "data:/var/lib/cardroom"]

  backups:
    <<: *cardroom
    restart: unless-stopped
    command: [admin, rotate-backups, /var/lib/cardroom/backups, --every-hours, "24"]
    environment:
      <<: [*room, *database]
    networks: [database]
    volumes: [*settings, "backups:/var/lib/cardroom"]
    depends_on:
      migrate: { condition: service_completed_successfully }

  # The only client that is PostgreSQL's superuser.
  database-role:
    image: &postgresql postgres:15-bookworm
    user: postgres
    read_only: true
    cap_drop: [ALL]
    logging: *logging
    networks: [database]
    entrypoint: [psql, --no-psqlrc, --file, /etc/cardroom/database_role.sql]
    environment:
      PGHOST: postgresql
      PGUSER: cardroom
      PGPASSWORD: ${POSTGRES_PASSWORD:?run deploy/make_secrets.sh}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?run deploy/make_secrets.sh}
    volumes: ["./compose/database_role.sql:/etc/cardroom/database_role.sql:ro"]
    depends_on:
      postgresql: { condition: service_healthy }

  postgresql:
    image: *postgresql
    networks: [database]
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
    networks: [room]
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
    networks: [room, monitoring]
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

  alertmanager:
    image: prom/alertmanager:v0.28.1
    networks: [monitoring]
    restart: unless-stopped
    logging: *logging
    ports: ["127.0.0.1:9093:9093"]
    command:
      - --config.file=/etc/alertmanager/cardroom.yml
      - --storage.path=/alertmanager
      - --cluster.listen-address=
    configs:
      - { source: alertmanager, target: /etc/alertmanager/cardroom.yml }
      - { source: alert-templates, target: /etc/alertmanager/cardroom.tmpl }
    volumes: ["alertmanager:/alertmanager"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9093/-/ready"]
      interval: 10s
      start_period: 1m

  grafana:
    image: grafana/grafana:12.1.0
    networks: [monitoring]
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
  # Alertmanager reads no variables itself. Each line of the receiver is there if .env has its name.
  alertmanager:
    content: |
      global:
        smtp_smarthost: "${ALERT_SMTP_SERVER:-}"
        smtp_from: "${ALERT_SMTP_FROM:-}"
        smtp_auth_username: "${ALERT_SMTP_USERNAME:-}"
        smtp_auth_password: |-
          ${ALERT_SMTP_PASSWORD:-}
      templates: [cardroom.tmpl]
      route:
        receiver: operator
        group_by: [alertname]
        group_wait: 5s # each rule has waited already
        repeat_interval: 24h
        routes:
          - matchers: [severity = page]
            repeat_interval: 1h
      receivers:
        - name: operator
          ${ALERT_EMAIL:+email_configs: [to: "${ALERT_EMAIL:-}"]}
          ${ALERT_SLACK_URL:+slack_configs: [api_url: "${ALERT_SLACK_URL:-}"]}
          ${ALERT_WEBHOOK_URL:+webhook_configs: [url: "${ALERT_WEBHOOK_URL:-}"]}
  # By default a message to Slack has the alert's name and no text.
  alert-templates:
    content: |
      {{ define "slack.default.text" }}{{ range .Alerts -}}
      {{ .Annotations.summary }} {{ .Annotations.runbook }}
      {{ end }}{{ end }}

networks:
  room:
    # Fixed, because compose/room.toml trusts the address from which the host's own calls arrive.
    ipam:
      config: [{ subnet: 10.213.80.0/24, gateway: 10.213.80.1 }]
  database: { internal: true }
  monitoring:

volumes:
  alertmanager:
  backups:
  data: # which PostgreSQL room this is, so that a lost database is noticed
  grafana:
  postgresql:
  prometheus:
