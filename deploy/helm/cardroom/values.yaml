image:
  # Required: where you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: your NATS servers, with commas between.
natsUrl: ""

# Required: one of these two. Both have these keys:
#   CARDROOM_DATABASE_URL, CARDROOM_NATS_TOKEN,
#   CARDROOM_SERVICE_KEY, CARDROOM_OPERATOR_KEY, CARDROOM_TOKEN_KEY
# and may have these:
#   CARDROOM_SMTP_PASSWORD, CARDROOM_IDENTITY_CLIENT_SECRETS, CARDROOM_OTHER_NATS_TOKENS,
#   CARDROOM_OTHER_SERVICE_KEYS, CARDROOM_OTHER_OPERATOR_KEYS, CARDROOM_OTHER_TOKEN_KEYS
existingSecret: ""
secrets: {}

# The first install records an id in the database and in a ConfigMap. From then on, the migration and
# the pods refuse a database without that id, such as an empty one or another room's.
installation:
  # True for one upgrade takes the database as it is. An empty one becomes a new room.
  adoptDatabase: false
  # Only for tools that render the chart without reading the cluster, as Argo CD does: without it
  # each of their syncs is a first install. After the first, copy the id here from the ConfigMap.
  id: ""

# Each has a deployment of table hosts.
games: [big_two, gong_zhu, osphe, pai_gow, thirteen]
# Move a game here to stop offering it. Its hosts stay, so that players can still read its hands.
retiredGames: []

# Any others of docs/operators/configuration.md, such as `time_zone: Asia/Taipei`.
settings: {}

# The logo, as a file in a ConfigMap of yours. It sets brand_logo_file: see docs/studios/brand.md.
logo:
  configMap: ""
  key: logo.png

# "::" in a cluster whose pods have IPv6 addresses.
listenOn: 0.0.0.0

# How long a pod that is told to stop goes on serving, while the cluster turns calls away from it.
stopPauseSeconds: 5

# What every service has, unless `services` says otherwise.
defaults:
  # With autoscaling, the fewest.
  replicas: 2
  autoscaling:
    enabled: false
    maxReplicas: 6
    # Of the CPU that is requested. A process makes use of about one core.
    cpuPercent: 70
  maxUnavailable: 1
  resources:
    requests: { cpu: 100m, memory: 256Mi }
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # For one service alone, such as the gateway's certificate or the mail server's authority.
  extraVolumes: []
  extraVolumeMounts: []

# By name: gateway, accounts, ledger, leaderboard, lobby, matchmaking, tournament, backoffice,
# table (every game's), or one game's, such as table-big_two.
services:
  accounts:
    resources:
      # The process that decodes an uploaded picture may take 320Mi of this.
      requests: { memory: 640Mi }
  gateway:
    autoscaling: { enabled: true }
    resources:
      requests: { cpu: 500m, memory: 512Mi }
  table:
    autoscaling: { enabled: true }
    resources:
      requests: { cpu: 500m, memory: 512Mi }

gatewayService:
  type: ClusterIP
  annotations: {}

# Routes for a Gateway of yours (Gateway API 1.2 or later), which has the certificates.
gatewayApi:
  enabled: false
  # Its HTTPS listeners, such as { name: public, namespace: gateways, sectionName: https }.
  parentRefs: []
  # The networks of its proxy's pods. Without them all players would share one's limits.
  trustedProxies: []
  # Browsers' calls have the same paths as gRPC's, so each kind needs a host of its own.
  http: { host: "", annotations: {} }
  grpc: { host: "", annotations: {} }

# The same for a cluster that has an Ingress controller instead.
ingress:
  enabled: false
  className: ""
  # The networks of the controller's pods. Without them all players would share one's limits.
  trustedProxies: []
  # A certificate for both hosts.
  tlsSecret: ""
  # These annotations are for ingress-nginx, which is retired.
  http:
    host: ""
    annotations:
      nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
      nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
      nginx.ingress.kubernetes.io/proxy-body-size: 12m
  grpc:
    host: ""
    annotations:
      nginx.ingress.kubernetes.io/backend-protocol: GRPC
      nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
      nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
      # A play stream is one request, however long it lasts.
      nginx.ingress.kubernetes.io/proxy-body-size: "0"

# The server API: see docs/studios/server-api.md. The chart makes no route or ingress to it.
serverApi:
  # Offers it to other pods, on ports 8170 and 8171 of the backoffice's service. Otherwise only
  # `kubectl port-forward` reaches it.
  enabled: false
  # Who may call it, as NetworkPolicy peers. Required with `enabled`, unless networkPolicy is off.
  clientsFrom: []
  # `enabled` needs one of these: a secret with tls.crt and tls.key, or leave to do without TLS.
  tlsSecret: ""
  plainText: false

mutualTls:
  # A secret with ca.crt, tls.crt and tls.key turns it on, for NATS too: see docs/operators/security.md.
  secret: ""
  # The DNS name that the certificate carries.
  name: cardroom.internal

networkPolicy:
  enabled: true
  # Who may reach the gateways, as NetworkPolicy peers. Anyone, if empty.
  clientsFrom: []
  # Who may read metrics. Nobody, if empty.
  metricsFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }

# For the Prometheus operator.
podMonitor:
  enabled: false
  interval: 15s
  labels: {}

backups:
  # A PersistentVolumeClaim of yours turns them on.
  claim: ""
  schedule: "17 4 * * *"
  keep: 7

# An idle pod that may reach every service, for `kubectl exec ... cardroom admin`.
admin:
  enabled: true

# For every pod, such as the authority behind PostgreSQL's certificate.
extraVolumes: []
extraVolumeMounts: []
