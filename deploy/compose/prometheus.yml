global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rules.yml

alerting:
  alertmanagers:
    - static_configs: [{ targets: ["alertmanager:9093"] }]

scrape_configs:
  # The rules and dashboards rely on this name and on the `service` label.
  - job_name: cardroom
    static_configs:
      - { targets: ["gateway:8083"], labels: { service: gateway } }
      - { targets: ["accounts:8083"], labels: { service: accounts } }
      - { targets: ["ledger:8083"], labels: { service: ledger } }
      - { targets: ["leaderboard:8083"], labels: { service: leaderboard } }
      - { targets: ["lobby:8083"], labels: { service: lobby } }
      - { targets: ["matchmaking:8083"], labels: { service: matchmaking } }
      - { targets: ["tournament:8083"], labels: { service: tournament } }
      - { targets: ["backoffice:8083"], labels: { service: backoffice } }
      - { targets: ["table-big-two:8083"], labels: { service: table-big_two } }
      - { targets: ["table-gong-zhu:8083"], labels: { service: table-gong_zhu } }
      - { targets: ["table-osphe:8083"], labels: { service: table-osphe } }
      - { targets: ["table-pai-gow:8083"], labels: { service: table-pai_gow } }
      - { targets: ["table-thirteen:8083"], labels: { service: table-thirteen } }
