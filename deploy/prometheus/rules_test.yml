# promtool test rules rules_test.yml
# Each case starts healthy and then goes wrong. A series has one value a minute:
# `1x9` is ten ones, and `0+60x9` is ten values that rise by 60.
rule_files: [rules.yml]
evaluation_interval: 1m
tests:
  - name: an outage burns the budget fast, and refusals don't
    interval: 1m
    input_series:
      - series: cardroom_calls_total{service="gateway", code="OK"}
        values: 0+1000x130
      - series: cardroom_calls_total{service="gateway", code="FAILED_PRECONDITION"}
        values: 0+500x130
      - series: cardroom_calls_total{service="gateway", code="UNAVAILABLE"}
        values: 0+1x60 560+500x9 5060x60
    promql_expr_test:
      - expr: count(ALERTS{alertname="CallsFailing", alertstate="firing"})
        eval_time: 60m
        exp_samples: []
      - expr: count(ALERTS{alertname="CallsFailing", alertstate="firing"})
        eval_time: 68m
        exp_samples: [{labels: '{}', value: 1}]
      - expr: count(ALERTS{alertname="CallsFailing", alertstate="firing"})
        eval_time: 110m
        exp_samples: []

  - name: a trickle of failures burns it slowly
    interval: 1m
    input_series:
      - series: cardroom_calls_total{service="gateway", code="OK"}
        values: 0+1000x100
      - series: cardroom_calls_total{service="gateway", code="INTERNAL"}
        values: 0x20 10+10x79
    promql_expr_test:
      - expr: count(ALERTS{alertname="CallsFailing", alertstate="firing"})
        eval_time: 40m
        exp_samples: []
      - expr: count(ALERTS{alertname="CallsFailing", alertstate="firing"})
        eval_time: 100m
        exp_samples: [{labels: '{}', value: 1}]

  - name: the mail server stops answering
    interval: 1m
    input_series:
      - series: cardroom_mail_failing{service="accounts"}
        values: 0x9 1x20
    promql_expr_test:
      - expr: count(ALERTS{alertname="MailFailing", alertstate="firing"})
        eval_time: 15m
        exp_samples: []
      - expr: count(ALERTS{alertname="MailFailing", alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{}', value: 1}]

  - name: the mail server refuses every letter
    interval: 1m
    input_series:
      - series: cardroom_mails_total{outcome="sent"}
        values: 0+1x20 20x80
      - series: cardroom_mails_total{outcome="refused"}
        values: 0+1x100
    promql_expr_test:
      - expr: count(ALERTS{alertname="MailFailing", alertstate="firing"})
        eval_time: 60m
        exp_samples: []
      - expr: count(ALERTS{alertname="MailFailing", alertstate="firing"})
        eval_time: 95m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a certificate that lasts 100 minutes is not renewed
    interval: 1m
    input_series:
      - series: cardroom_certificate_start_timestamp_seconds{certificate="internal"}
        values: 0x100
      - series: cardroom_certificate_expiry_timestamp_seconds{certificate="internal"}
        values: 6000x100
    promql_expr_test:
      - expr: count(ALERTS{alertname="CertificateExpiring", alertstate="firing"})
        eval_time: 75m
        exp_samples: []
      - expr: count(ALERTS{alertname="CertificateExpiring", alertstate="firing"})
        eval_time: 90m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a disk fills fast
    interval: 1m
    input_series:
      - series: cardroom_disk_size_bytes{service="gateway"}
        values: 1000x60
      - series: cardroom_disk_free_bytes{service="gateway"}
        values: 300-2x60
    promql_expr_test:
      - expr: count(ALERTS{alertname="DiskFilling", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: count(ALERTS{alertname="DiskFilling", alertstate="firing"})
        eval_time: 45m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a disk that is nearly full gains space
    interval: 1m
    input_series:
      - series: cardroom_disk_size_bytes{service="gateway"}
        values: 1000x40
      - series: cardroom_disk_free_bytes{service="gateway"}
        values: 80+1x40
    promql_expr_test:
      - expr: count(ALERTS{alertname="DiskFilling", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: count(ALERTS{alertname="DiskFilling", alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{}', value: 1}]

  - name: one failure in a quiet room is let pass
    interval: 1m
    input_series:
      - series: cardroom_calls_total{service="gateway", code="OK"}
        values: 0+1x20
      - series: cardroom_calls_total{service="gateway", code="INTERNAL"}
        values: 0x9 1x10
    promql_expr_test:
      - expr: count(ALERTS{alertname="CallsFailing", alertstate="firing"})
        eval_time: 13m
        exp_samples: []

  - name: most moves turn slow
    interval: 1m
    input_series:
      - series: cardroom_gateway_move_seconds_bucket{game="osphe", le="0.25"}
        values: 0+995x60 59800+100x19 62800+1000x40
      - series: cardroom_gateway_move_seconds_count{game="osphe"}
        values: 0+1000x121
    promql_expr_test:
      - expr: count(ALERTS{alertname="MovesSlow", alertstate="firing"})
        eval_time: 60m
        exp_samples: []
      - expr: count(ALERTS{alertname="MovesSlow", alertstate="firing"})
        eval_time: 75m
        exp_samples: [{labels: '{}', value: 1}]
      - expr: count(ALERTS{alertname="MovesSlow", alertstate="firing"})
        eval_time: 120m
        exp_samples: []

  - name: a tenth of moves stay slow
    interval: 1m
    input_series:
      - series: cardroom_gateway_move_seconds_bucket{game="osphe", le="0.25"}
        values: 0+1000x20 20900+900x79
      - series: cardroom_gateway_move_seconds_count{game="osphe"}
        values: 0+1000x100
    promql_expr_test:
      - expr: count(ALERTS{alertname="MovesSlow", alertstate="firing"})
        eval_time: 40m
        exp_samples: []
      - expr: count(ALERTS{alertname="MovesSlow", alertstate="firing"})
        eval_time: 100m
        exp_samples: [{labels: '{}', value: 1}]

  - name: one slow move in a quiet room is let pass
    interval: 1m
    input_series:
      - series: cardroom_gateway_move_seconds_bucket{game="osphe", le="0.25"}
        values: 0+1x2 2+1x9
      - series: cardroom_gateway_move_seconds_count{game="osphe"}
        values: 0+1x12
    promql_expr_test:
      - expr: count(ALERTS{alertname="MovesSlow", alertstate="firing"})
        eval_time: 6m
        exp_samples: []

  - name: the last ledger goes, and one of two lobbies
    interval: 1m
    input_series:
      - series: cardroom_ready{service="gateway"}
        values: 1x15
      - series: cardroom_ready{service="accounts"}
        values: 1x15
      - series: cardroom_ready{service="leaderboard"}
        values: 1x15
      - series: cardroom_ready{service="backoffice"}
        values: 1x15
      - series: cardroom_ready{service="tournament"}
        values: 1x15
      - series: cardroom_ready{service="matchmaking"}
        values: 1x15
      - series: cardroom_ready{service="lobby", instance="a"}
        values: 1x15
      - series: cardroom_ready{service="lobby", instance="b"}
        values: 1x5 stale
      - series: cardroom_ready{service="ledger"}
        values: 1x5 stale
    promql_expr_test:
      - expr: count by (service) (ALERTS{alertname="ServiceMissing", alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (service) (ALERTS{alertname="ServiceMissing", alertstate="firing"})
        eval_time: 9m
        exp_samples: [{labels: '{service="ledger"}', value: 1}]

  - name: a process misses one scrape, and later all
    interval: 1m
    input_series:
      - series: up{job="cardroom", service="lobby"}
        values: 1 1 0 1 1 0x5
      - series: up{job="other"}
        values: 0x10
    promql_expr_test:
      - expr: count by (service) (ALERTS{alertname="ProcessDown", alertstate="firing"})
        eval_time: 2m
        exp_samples: []
      - expr: count by (service) (ALERTS{alertname="ProcessDown", alertstate="firing"})
        eval_time: 8m
        exp_samples: [{labels: '{service="lobby"}', value: 1}]

  - name: a process starts, and later loses its database
    interval: 1m
    input_series:
      - series: cardroom_ready{service="lobby"}
        values: 0 0 1 1 1 0x5
    promql_expr_test:
      - expr: count by (service) (ALERTS{alertname="ProcessNotReady", alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (service) (ALERTS{alertname="ProcessNotReady", alertstate="firing"})
        eval_time: 9m
        exp_samples: [{labels: '{service="lobby"}', value: 1}]

  - name: a process restarts once, and then often
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="cardroom", service="lobby"}
        values: 0x4 300x4 600 660 720
    promql_expr_test:
      - expr: count by (service) (ALERTS{alertname="ProcessRestarting", alertstate="firing"})
        eval_time: 9m
        exp_samples: []
      - expr: count by (service) (ALERTS{alertname="ProcessRestarting", alertstate="firing"})
        eval_time: 12m
        exp_samples: [{labels: '{service="lobby"}', value: 1}]

  - name: timers begin to fire late
    interval: 1m
    input_series:
      - series: cardroom_event_loop_lag_seconds_bucket{service="lobby", le="0.1"}
        values: 0+100x10 1050+50x14
      - series: cardroom_event_loop_lag_seconds_bucket{service="lobby", le="0.25"}
        values: 0+100x25
      - series: cardroom_event_loop_lag_seconds_bucket{service="lobby", le="+Inf"}
        values: 0+100x25
    promql_expr_test:
      - expr: count by (service) (ALERTS{alertname="EventLoopLagging", alertstate="firing"})
        eval_time: 10m
        exp_samples: []
      - expr: count by (service) (ALERTS{alertname="EventLoopLagging", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{service="lobby"}', value: 1}]

  - name: shards move, then some are left, then all
    interval: 1m
    input_series:
      - series: cardroom_table_shards{game="osphe", instance="a"}
        values: 32 32 48 64 64 60x4 stale
      - series: cardroom_table_shards{game="osphe", instance="b"}
        values: 32 32 stale
      - series: cardroom_gateway_move_seconds_count{game="osphe"}
        values: 0x20
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="ShardsUnowned", alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="ShardsUnowned", alertstate="firing"})
        eval_time: 2m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="ShardsUnowned", alertstate="firing"})
        eval_time: 4m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="ShardsUnowned", alertstate="firing"})
        eval_time: 7m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]
      - expr: count by (game) (ALERTS{alertname="ShardsUnowned", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: a single fault
    interval: 1m
    input_series:
      - series: cardroom_table_faults_total{game="osphe", result="move_refused"}
        values: 0x5 1x20
    promql_expr_test:
      - expr: count by (game, result) (ALERTS{alertname="GameFault", alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (game, result) (ALERTS{alertname="GameFault", alertstate="firing"})
        eval_time: 6m
        exp_samples: [{labels: '{game="osphe", result="move_refused"}', value: 1}]
      - expr: count by (game, result) (ALERTS{alertname="GameFault", alertstate="firing"})
        eval_time: 25m
        exp_samples: []

  - name: a single voided hand
    interval: 1m
    input_series:
      - series: cardroom_table_hands_total{game="osphe", outcome="played"}
        values: 0+50x10
      - series: cardroom_table_hands_total{game="osphe", outcome="voided"}
        values: 0x5 1x4
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="HandsVoided", alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="HandsVoided", alertstate="firing"})
        eval_time: 6m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: a burst of refusals, and later a full host
    interval: 1m
    input_series:
      - series: cardroom_table_refused_tables_total{game="osphe"}
        values: 0 20x14 25+5x14
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="TablesRefused", alertstate="firing"})
        eval_time: 4m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="TablesRefused", alertstate="firing"})
        eval_time: 15m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="TablesRefused", alertstate="firing"})
        eval_time: 28m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: half of the waits turn long
    interval: 1m
    input_series:
      - series: cardroom_ticket_wait_seconds_bucket{game="osphe", le="30.0"}
        values: 0+19x20 390+10x19
      - series: cardroom_ticket_wait_seconds_count{game="osphe"}
        values: 0+20x40
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="MatchmakingSlow", alertstate="firing"})
        eval_time: 20m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="MatchmakingSlow", alertstate="firing"})
        eval_time: 38m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: seatings stop succeeding
    interval: 1m
    input_series:
      - series: cardroom_seatings_under_way{game="osphe"}
        values: 2x20
      - series: cardroom_ticket_wait_seconds_count{game="osphe"}
        values: 0+20x10 200x9
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="SeatingStalled", alertstate="firing"})
        eval_time: 10m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="SeatingStalled", alertstate="firing"})
        eval_time: 17m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: one tournament's prizes go unpaid, and another's long hand never ends
    interval: 1m
    input_series:
      - series: cardroom_tournament_wait_seconds{game="osphe", waiting_for="ledger"}
        values: 0x9 60+60x4 0x9
      - series: cardroom_tournament_wait_seconds{game="big_two", waiting_for="hand"}
        values: 0+60x24
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="TournamentStuck", alertstate="firing"})
        eval_time: 11m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="TournamentStuck", alertstate="firing"})
        eval_time: 14m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]
      - expr: count by (game) (ALERTS{alertname="TournamentStuck", alertstate="firing"})
        eval_time: 18m
        exp_samples: [{labels: '{game="big_two"}', value: 1}]

  - name: a busy room's hands pile up
    interval: 1m
    input_series:
      - series: cardroom_table_unsettled_hands{game="osphe"}
        values: 5x10 400x9
      - series: cardroom_table_hands_total{game="osphe", outcome="played"}
        values: 0+600x10 6000x9
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="HandsUnsettled", alertstate="firing"})
        eval_time: 10m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="HandsUnsettled", alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: an idle room has nothing to settle
    interval: 1m
    input_series:
      - series: cardroom_table_unsettled_hands{game="osphe"}
        values: 0x10
      - series: cardroom_table_hands_total{game="osphe", outcome="played"}
        values: 0x10
    promql_expr_test:
      - expr: count(ALERTS{alertname="HandsUnsettled", alertstate="firing"})
        eval_time: 10m
        exp_samples: []

  - name: the ledger stops answering
    interval: 1m
    input_series:
      - series: cardroom_table_outbox_lag_seconds{game="osphe"}
        values: 0.1x5 40+60x5
    promql_expr_test:
      - expr: count by (game) (ALERTS{alertname="OutboxLagging", alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (game) (ALERTS{alertname="OutboxLagging", alertstate="firing"})
        eval_time: 9m
        exp_samples: [{labels: '{game="osphe"}', value: 1}]

  - name: an audit fails, and a restart does not hide it
    interval: 1m
    input_series:
      - series: cardroom_ledger_audit_faults
        values: 0x5 2 2 0x5
    promql_expr_test:
      - expr: count(ALERTS{alertname="AuditFailed", alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count(ALERTS{alertname="AuditFailed", alertstate="firing"})
        eval_time: 6m
        exp_samples: [{labels: '{}', value: 1}]
      - expr: count(ALERTS{alertname="AuditFailed", alertstate="firing"})
        eval_time: 13m
        exp_samples: [{labels: '{}', value: 1}]

  - name: backups stop
    interval: 1m
    input_series:
      - series: cardroom_backup_timestamp_seconds
        values: -93300x70 # five minutes short of 26 hours before the test's clock starts
    promql_expr_test:
      - expr: count(ALERTS{alertname="BackupStale", alertstate="firing"})
        eval_time: 64m
        exp_samples: []
      - expr: count(ALERTS{alertname="BackupStale", alertstate="firing"})
        eval_time: 67m
        exp_samples: [{labels: '{}', value: 1}]

  - name: audits stop
    interval: 1m
    input_series:
      - series: cardroom_ledger_audit_timestamp_seconds
        values: -46500x70 # five minutes short of 13 hours before the test's clock starts
    promql_expr_test:
      - expr: count(ALERTS{alertname="AuditStale", alertstate="firing"})
        eval_time: 64m
        exp_samples: []
      - expr: count(ALERTS{alertname="AuditStale", alertstate="firing"})
        eval_time: 67m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a webhook's endpoint is redeployed, and later dies
    interval: 1m
    input_series:
      - series: cardroom_webhook_longest_wait_seconds{service="backoffice"}
        values: 0+60x10 0x9 60+60x25 0x5
    promql_expr_test:
      - expr: count(ALERTS{alertname="WebhookFailing", alertstate="firing"})
        eval_time: 10m
        exp_samples: []
      - expr: count(ALERTS{alertname="WebhookFailing", alertstate="firing"})
        eval_time: 44m
        exp_samples: [{labels: '{}', value: 1}]
      - expr: count(ALERTS{alertname="WebhookFailing", alertstate="firing"})
        eval_time: 49m
        exp_samples: []

  - name: one lock times out, and later the disk fills
    interval: 1m
    input_series:
      - series: cardroom_database_errors_total{service="lobby", cause="locked"}
        values: 0 1x20
      - series: cardroom_database_errors_total{service="lobby", cause="storage"}
        values: 0x10 9+9x9
    promql_expr_test:
      - expr: count by (cause, service) (ALERTS{alertname="DatabaseErrors", alertstate="firing"})
        eval_time: 2m
        exp_samples: []
      - expr: count by (cause, service) (ALERTS{alertname="DatabaseErrors", alertstate="firing"})
        eval_time: 10m
        exp_samples: []
      - expr: count by (cause, service) (ALERTS{alertname="DatabaseErrors", alertstate="firing"})
        eval_time: 16m
        exp_samples: [{labels: '{cause="storage", service="lobby"}', value: 1}]

  - name: a reconnection, and later an outage
    interval: 1m
    input_series:
      - series: cardroom_bus_connected{service="lobby"}
        values: 1 0 1 1 1 0x5
    promql_expr_test:
      - expr: count(ALERTS{alertname="BusDown", alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: count(ALERTS{alertname="BusDown", alertstate="firing"})
        eval_time: 4m
        exp_samples: []
      - expr: count(ALERTS{alertname="BusDown", alertstate="firing"})
        eval_time: 9m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a follower falls behind
    interval: 1m
    input_series:
      - series: cardroom_feed_lag_seconds{service="leaderboard", source="ledger"}
        values: 0.5x5 70+60x5
    promql_expr_test:
      - expr: count by (service, source) (ALERTS{alertname="ConsumerLagging", alertstate="firing"})
        eval_time: 5m
        exp_samples: []
      - expr: count by (service, source) (ALERTS{alertname="ConsumerLagging", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{service="leaderboard", source="ledger"}', value: 1}]
