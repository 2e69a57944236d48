# Cardroom's objectives and alerts; docs/operators/monitoring.md states them and says how to answer them.
# They expect one scrape job, `cardroom`, whose targets have a `service` label.
# After a change: promtool test rules rules_test.yml
groups:
  - name: cardroom-objectives
    rules:
      # The share of public calls that failed through our fault. A refusal is an answer.
      - record: cardroom:failed_calls:ratio_rate5m
        expr: |
          sum(rate(cardroom_calls_total{service="gateway", code=~"INTERNAL|UNAVAILABLE"}[5m]))
          / sum(rate(cardroom_calls_total{service="gateway"}[5m]))
      - record: cardroom:failed_calls:ratio_rate30m
        expr: |
          sum(rate(cardroom_calls_total{service="gateway", code=~"INTERNAL|UNAVAILABLE"}[30m]))
          / sum(rate(cardroom_calls_total{service="gateway"}[30m]))
      - record: cardroom:failed_calls:ratio_rate1h
        expr: |
          sum(rate(cardroom_calls_total{service="gateway", code=~"INTERNAL|UNAVAILABLE"}[1h]))
          / sum(rate(cardroom_calls_total{service="gateway"}[1h]))
      - record: cardroom:failed_calls:ratio_rate6h
        expr: |
          sum(rate(cardroom_calls_total{service="gateway", code=~"INTERNAL|UNAVAILABLE"}[6h]))
          / sum(rate(cardroom_calls_total{service="gateway"}[6h]))

      # The share of moves that took over 250 ms, or were never answered.
      - record: cardroom:slow_moves:ratio_rate5m
        expr: |
          1 - sum(rate(cardroom_gateway_move_seconds_bucket{le="0.25"}[5m]))
          / sum(rate(cardroom_gateway_move_seconds_count[5m]))
      - record: cardroom:slow_moves:ratio_rate30m
        expr: |
          1 - sum(rate(cardroom_gateway_move_seconds_bucket{le="0.25"}[30m]))
          / sum(rate(cardroom_gateway_move_seconds_count[30m]))
      - record: cardroom:slow_moves:ratio_rate1h
        expr: |
          1 - sum(rate(cardroom_gateway_move_seconds_bucket{le="0.25"}[1h]))
          / sum(rate(cardroom_gateway_move_seconds_count[1h]))
      - record: cardroom:slow_moves:ratio_rate6h
        expr: |
          1 - sum(rate(cardroom_gateway_move_seconds_bucket{le="0.25"}[6h]))
          / sum(rate(cardroom_gateway_move_seconds_count[6h]))

      # An hour at 14.4 times the allowed rate spends 2% of 30 days' budget; six hours at 6 times, 5%.
      # The short windows end an alert soon after its cause. The last line keeps one unlucky call
      # in a quiet room from waking anyone.
      - alert: CallsFailing
        expr: |
          (
            cardroom:failed_calls:ratio_rate1h > 14.4 * 0.001
            and cardroom:failed_calls:ratio_rate5m > 14.4 * 0.001
            or cardroom:failed_calls:ratio_rate6h > 6 * 0.001
            and cardroom:failed_calls:ratio_rate30m > 6 * 0.001
          )
          and sum(increase(cardroom_calls_total{service="gateway", code=~"INTERNAL|UNAVAILABLE"}[6h])) >= 10
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls fail; the objective allows 0.1%."
          runbook: docs/operators/monitoring.md#callsfailing

      - alert: MovesSlow
        expr: |
          (
            cardroom:slow_moves:ratio_rate1h > 14.4 * 0.01
            and cardroom:slow_moves:ratio_rate5m > 14.4 * 0.01
            or cardroom:slow_moves:ratio_rate6h > 6 * 0.01
            and cardroom:slow_moves:ratio_rate30m > 6 * 0.01
          )
          and sum(increase(cardroom_gateway_move_seconds_count[6h]))
            - sum(increase(cardroom_gateway_move_seconds_bucket{le="0.25"}[6h])) >= 10
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $value | humanizePercentage }} of moves take over 250 ms; the objective allows 1%."
          runbook: docs/operators/monitoring.md#movesslow

  - name: cardroom-processes
    rules:
      # Discovery forgets a pod that is gone, so `up` can't tell this. Tables have ShardsUnowned.
      - alert: ServiceMissing
        expr: |
          absent(cardroom_ready{service="gateway"})
          or absent(cardroom_ready{service="accounts"})
          or absent(cardroom_ready{service="ledger"})
          or absent(cardroom_ready{service="leaderboard"})
          or absent(cardroom_ready{service="lobby"})
          or absent(cardroom_ready{service="matchmaking"})
          or absent(cardroom_ready{service="tournament"})
          or absent(cardroom_ready{service="backoffice"})
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "No process of {{ $labels.service }} answers."
          runbook: docs/operators/monitoring.md#servicemissing

      - alert: ProcessDown
        expr: up{job="cardroom"} == 0
        for: 2m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} does not answer."
          runbook: docs/operators/monitoring.md#processdown

      - alert: ProcessNotReady
        expr: cardroom_ready == 0
        for: 3m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} is not ready."
          runbook: docs/operators/monitoring.md#processnotready

      - alert: ProcessRestarting
        expr: changes(process_start_time_seconds{job="cardroom"}[30m]) >= 3
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} started {{ $value }} times in 30 minutes."
          runbook: docs/operators/monitoring.md#processrestarting

      - alert: EventLoopLagging
        expr: histogram_quantile(0.9, rate(cardroom_event_loop_lag_seconds_bucket[5m])) > 0.1
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.service }} at {{ $labels.instance }} runs {{ $value | humanizeDuration }} late."
          runbook: docs/operators/monitoring.md#eventlooplagging

  - name: cardroom-tables
    rules:
      # The gateways name every game, even one that has no host left.
      - alert: ShardsUnowned
        expr: |
          64 - (
            sum by (game) (cardroom_table_shards)
            or 0 * sum by (game) (cardroom_gateway_move_seconds_count)
          ) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $value }} of the 64 shards of {{ $labels.game }} have no host."
          runbook: docs/operators/monitoring.md#shardsunowned

      - alert: GameFault
        expr: sum by (game, result) (increase(cardroom_table_faults_total[15m])) > 0
        labels: {severity: page}
        annotations:
          summary: "The code of {{ $labels.game }} failed: {{ $labels.result }}."
          runbook: docs/operators/monitoring.md#gamefault

      - alert: HandsVoided
        expr: sum by (game) (increase(cardroom_table_hands_total{outcome="voided"}[15m])) > 0
        labels: {severity: ticket}
        annotations:
          summary: "A hand of {{ $labels.game }} was voided."
          runbook: docs/operators/monitoring.md#handsvoided

      - alert: TablesRefused
        expr: sum by (game) (increase(cardroom_table_refused_tables_total[5m])) > 0
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "New tables of {{ $labels.game }} are refused for want of room."
          runbook: docs/operators/monitoring.md#tablesrefused

      - alert: MatchmakingSlow
        expr: |
          1 - sum by (game) (rate(cardroom_ticket_wait_seconds_bucket{le="30.0"}[15m]))
          / sum by (game) (rate(cardroom_ticket_wait_seconds_count[15m])) > 0.1
          and sum by (game) (increase(cardroom_ticket_wait_seconds_count[15m])) >= 10
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value | humanizePercentage }} of players wait over 30 s for {{ $labels.game }}."
          runbook: docs/operators/monitoring.md#matchmakingslow

      # Waits are measured when they end, so MatchmakingSlow can't see this.
      - alert: SeatingStalled
        expr: |
          max by (game) (cardroom_seatings_under_way) > 0
          and sum by (game) (increase(cardroom_ticket_wait_seconds_count[2m])) == 0
        for: 3m
        labels: {severity: page}
        annotations:
          summary: "Players are matched for {{ $labels.game }}, but none gets a chair."
          runbook: docs/operators/monitoring.md#seatingstalled

      - alert: TournamentStuck
        expr: |
          max by (game, waiting_for) (cardroom_tournament_wait_seconds{waiting_for!="hand"}) > 120
          or max by (game, waiting_for) (cardroom_tournament_wait_seconds{waiting_for="hand"}) > 900
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "A tournament of {{ $labels.game }} has waited {{ $value | humanizeDuration }}: {{ $labels.waiting_for }}."
          runbook: docs/operators/monitoring.md#tournamentstuck

  - name: cardroom-money
    rules:
      # A busy room always has some. This is more than end in 10 s.
      - alert: HandsUnsettled
        expr: |
          sum by (game) (cardroom_table_unsettled_hands)
          > 10 * sum by (game) (rate(cardroom_table_hands_total[2m]))
        for: 3m
        labels: {severity: page}
        annotations:
          summary: "{{ $value }} hands of {{ $labels.game }} wait to be paid."
          runbook: docs/operators/monitoring.md#handsunsettled

      - alert: OutboxLagging
        expr: max by (game) (cardroom_table_outbox_lag_seconds) > 30
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "The tables of {{ $labels.game }} have waited {{ $value | humanizeDuration }} for the ledger."
          runbook: docs/operators/monitoring.md#outboxlagging

      # A restarted ledger shows no faults until its first audit, five minutes on.
      - alert: AuditFailed
        expr: max(max_over_time(cardroom_ledger_audit_faults[15m])) > 0
        labels: {severity: page}
        annotations:
          summary: "The ledger's audit found {{ $value }} faults."
          runbook: docs/operators/monitoring.md#auditfailed

      # Two audits missed, at the default interval. The wait covers a restarted ledger's first.
      - alert: AuditStale
        expr: time() - max(cardroom_ledger_audit_timestamp_seconds) > 13 * 3600
        for: 1h
        labels: {severity: ticket}
        annotations:
          summary: "The ledger has not been audited lately."
          runbook: docs/operators/monitoring.md#auditstale

  - name: cardroom-upkeep
    rules:
      # A server may also let us in and then refuse each letter, which only the counts show.
      - alert: MailFailing
        expr: |
          max(cardroom_mail_failing) == 1
          or sum(increase(cardroom_mails_total{outcome!="sent"}[1h])) >= 5
          and sum(increase(cardroom_mails_total{outcome="sent"}[1h])) == 0
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Mail is not going out, so players can't back up or restore by email."
          runbook: docs/operators/monitoring.md#mailfailing

      # It covers an endpoint that is dead, too slow, stopped, or refuses just one event.
      - alert: WebhookFailing
        expr: max(cardroom_webhook_longest_wait_seconds) > 15 * 60
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "An event has waited {{ $value | humanizeDuration }} for a webhook's endpoint."
          runbook: docs/operators/monitoring.md#webhookfailing

      # Issuers renew with a third of a certificate's life left, which may be under two weeks.
      - alert: CertificateExpiring
        expr: |
          min by (certificate) (
            cardroom_certificate_expiry_timestamp_seconds - time() < 14 * 86400
            and cardroom_certificate_expiry_timestamp_seconds - time() < (
              cardroom_certificate_expiry_timestamp_seconds
              - cardroom_certificate_start_timestamp_seconds
            ) / 5
          )
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "The {{ $labels.certificate }} certificate has {{ $value | humanizeDuration }} left."
          runbook: docs/operators/monitoring.md#certificateexpiring

      # Under a tenth is left; or under a quarter, and it will be gone within a day.
      - alert: DiskFilling
        expr: |
          min(
            cardroom_disk_free_bytes / cardroom_disk_size_bytes < 0.1
            or cardroom_disk_free_bytes / cardroom_disk_size_bytes < 0.25
            and predict_linear(cardroom_disk_free_bytes[6h], 86400) < 0
          )
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "A disk that holds the room's data has {{ $value | humanizePercentage }} free."
          runbook: docs/operators/monitoring.md#diskfilling

  - name: cardroom-bus-and-database
    rules:
      # A daily backup missed. The wait covers a new room's first.
      - alert: BackupStale
        expr: time() - max(cardroom_backup_timestamp_seconds) > 26 * 3600
        for: 1h
        labels: {severity: ticket}
        annotations:
          summary: "The room has not been backed up lately."
          runbook: docs/operators/monitoring.md#backupstale

      - alert: DatabaseErrors
        expr: sum by (service, cause) (increase(cardroom_database_errors_total[2m])) > 0
        for: 3m
        labels: {severity: page}
        annotations:
          summary: "The database keeps failing {{ $labels.service }}: {{ $labels.cause }}."
          runbook: docs/operators/monitoring.md#databaseerrors

      - alert: BusDown
        expr: count(cardroom_bus_connected == 0)
        for: 3m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $value }} processes are cut off from NATS."
          runbook: docs/operators/monitoring.md#busdown

      - alert: ConsumerLagging
        expr: max by (service, source) (cardroom_feed_lag_seconds) > 60
        for: 3m
        labels: {severity: ticket}
        annotations:
          summary: "{{ $labels.service }} is {{ $value | humanizeDuration }} behind {{ $labels.source }}."
          runbook: docs/operators/monitoring.md#consumerlagging
