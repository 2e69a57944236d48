{{/* What the pods of the services, the migration and the operator have in common. */}}

{{/* Empty for the parts that use only the database. */}}
{{- define "cardroom.callsServices" -}}
{{- if not (has (last .) (list "migrate" "backups")) }}yes{{ end -}}
{{- end }}

{{- define "cardroom.hasServerApiCertificate" -}}
{{- if and (eq (last .) "backoffice") (first .).Values.serverApi.tlsSecret }}yes{{ end -}}
{{- end }}

{{/* Empty unless there is a logo, and this part shows it. */}}
{{- define "cardroom.showsLogo" -}}
{{- if and (first .).Values.logo.configMap (has (last .) (list "gateway" "accounts")) }}yes{{ end -}}
{{- end }}

{{- define "cardroom.podMetadata" -}}
{{- $values := (first .).Values -}}
labels:
  {{- include "cardroom.selector" . | nindent 2 }}
annotations:
  {{- /*
  Mounted as the settings file, in which a misspelt name is refused, as a variable's is not. Unlike
  a ConfigMap it is there before the migration, and a change to it replaces the pods.
  */}}
  cardroom/settings: {{ toToml $values.settings | quote }}
  cardroom/secrets-checksum: {{ toJson $values.secrets | sha256sum | quote }}
  {{- with (include "cardroom.options" . | fromYaml).podAnnotations }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "cardroom.pod" -}}
{{- $values := (first .).Values -}}
{{- $options := include "cardroom.options" . | fromYaml -}}
automountServiceAccountToken: false
{{- /* A service named cardroom would otherwise set CARDROOM_PORT to a URL. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: { type: RuntimeDefault }
imagePullSecrets: {{ toJson $values.image.pullSecrets }}
nodeSelector: {{ toJson $options.nodeSelector }}
tolerations: {{ toJson $options.tolerations }}
affinity: {{ toJson $options.affinity }}
volumes:
  - { name: data, emptyDir: {} }
  - { name: tmp, emptyDir: {} }
  - name: settings
    downwardAPI:
      items:
        - path: room.toml
          fieldRef: { fieldPath: "metadata.annotations['cardroom/settings']" }
  {{- if and $values.mutualTls.secret (include "cardroom.callsServices" .) }}
  - name: tls
    secret: { secretName: {{ quote $values.mutualTls.secret }}, defaultMode: 288 } # 0440
  {{- end }}
  {{- if include "cardroom.hasServerApiCertificate" . }}
  - name: server-api-tls
    secret: { secretName: {{ quote $values.serverApi.tlsSecret }}, defaultMode: 288 } # 0440
  {{- end }}
  {{- if include "cardroom.showsLogo" . }}
  - name: brand
    configMap: { name: {{ quote $values.logo.configMap }} }
  {{- end }}
  {{- if eq (last .) "backups" }}
  - name: backups
    persistentVolumeClaim: { claimName: {{ quote $values.backups.claim }} }
  {{- end }}
  {{- range concat $values.extraVolumes $options.extraVolumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* It ends with `env`, so that a caller can add variables. */}}
{{- define "cardroom.container" -}}
{{- $root := first . -}}
{{- $values := $root.Values -}}
{{- $options := include "cardroom.options" . | fromYaml -}}
{{- $repository := required "Set image.repository to where you pushed the image." $values.image.repository -}}
name: cardroom
image: {{ printf "%s:%s" $repository ($values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
resources: {{ toJson $options.resources }}
volumeMounts:
  - { name: data, mountPath: /var/lib/cardroom }
  - { name: tmp, mountPath: /tmp }
  - { name: settings, mountPath: /etc/cardroom/settings, readOnly: true }
  {{- if and $values.mutualTls.secret (include "cardroom.callsServices" .) }}
  - { name: tls, mountPath: /etc/cardroom/tls, readOnly: true }
  {{- end }}
  {{- if include "cardroom.hasServerApiCertificate" . }}
  - { name: server-api-tls, mountPath: /etc/cardroom/server-api-tls, readOnly: true }
  {{- end }}
  {{- if include "cardroom.showsLogo" . }}
  - { name: brand, mountPath: /etc/cardroom/brand, readOnly: true }
  {{- end }}
  {{- if eq (last .) "backups" }}
  - { name: backups, mountPath: /backups }
  {{- end }}
  {{- range concat $values.extraVolumeMounts $options.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
env:
  - { name: CARDROOM_CONFIG, value: /etc/cardroom/settings/room.toml }
  - { name: CARDROOM_DATA_DIR, value: /var/lib/cardroom }
  - { name: CARDROOM_GAMES, value: {{ join "," $values.games | quote }} }
  {{- if include "cardroom.showsLogo" . }}
  - { name: CARDROOM_BRAND_LOGO_FILE, value: {{ printf "/etc/cardroom/brand/%s" $values.logo.key | quote }} }
  {{- end }}
  {{- with $values.retiredGames }}
  - { name: CARDROOM_RETIRED_GAMES, value: {{ join "," . | quote }} }
  {{- end }}
  {{- if include "cardroom.callsServices" . }}
  {{- include "cardroom.networkVariables" . | nindent 2 }}
  {{- end }}
  {{- if ne (last .) "migrate" }}
  - name: CARDROOM_INSTALLATION_ID
    valueFrom:
      configMapKeyRef: { name: {{ include "cardroom.name" (list $root "installation") }}, key: id }
  {{- end }}
  {{- include "cardroom.secretVariables" . | trim | nindent 2 }}
{{- end }}

{{- define "cardroom.networkVariables" -}}
{{- $root := first . -}}
{{- $values := $root.Values -}}
{{- $addresses := dict -}}
{{- range include "cardroom.services" $root | splitList " " | rest -}}
{{- $_ := set $addresses . (printf "%s:8081" (include "cardroom.name" (list $root .))) -}}
{{- end -}}
- { name: CARDROOM_ADDRESSES, value: {{ toJson $addresses | quote }} }
- { name: CARDROOM_NATS_URL, value: {{ required "Set natsUrl to your NATS servers." $values.natsUrl | quote }} }
- { name: CARDROOM_INTERNAL_HOST, value: {{ quote $values.listenOn }} }
- { name: CARDROOM_LISTEN_PORT, value: "8081" }
- { name: CARDROOM_METRICS_PORT, value: "8083" }
- { name: CARDROOM_STOP_PAUSE_S, value: {{ quote $values.stopPauseSeconds }} }
- name: CARDROOM_ADVERTISED_HOST
  valueFrom:
    fieldRef: { fieldPath: status.podIP }
{{- if eq (last .) "gateway" }}
- { name: CARDROOM_HOST, value: {{ quote $values.listenOn }} }
- { name: CARDROOM_PORT, value: "8080" }
{{- $door := include "cardroom.frontDoor" $root | fromYaml }}
{{- if and $door.enabled (not $values.settings.public_grpc_url) }}
- { name: CARDROOM_PUBLIC_GRPC_URL, value: {{ printf "https://%s:443" $door.grpc.host | quote }} }
{{- end }}
{{- with concat $values.ingress.trustedProxies $values.gatewayApi.trustedProxies }}
- { name: CARDROOM_TRUSTED_PROXIES, value: {{ join "," . | quote }} }
{{- end }}
{{- end }}
{{- if eq (last .) "backoffice" }}
- { name: CARDROOM_SERVER_API_PORT, value: "8170" }
{{- if $values.serverApi.enabled }}
- { name: CARDROOM_SERVER_API_HOST, value: {{ quote $values.listenOn }} }
- { name: CARDROOM_SERVER_API_PLAIN_TEXT, value: {{ quote $values.serverApi.plainText }} }
{{- end }}
{{- if $values.serverApi.tlsSecret }}
- { name: CARDROOM_SERVER_API_TLS_CERT_FILE, value: /etc/cardroom/server-api-tls/tls.crt }
- { name: CARDROOM_SERVER_API_TLS_KEY_FILE, value: /etc/cardroom/server-api-tls/tls.key }
{{- end }}
{{- end }}
{{- if $values.mutualTls.secret }}
- { name: CARDROOM_INTERNAL_TLS_CA_FILE, value: /etc/cardroom/tls/ca.crt }
- { name: CARDROOM_INTERNAL_TLS_CERT_FILE, value: /etc/cardroom/tls/tls.crt }
- { name: CARDROOM_INTERNAL_TLS_KEY_FILE, value: /etc/cardroom/tls/tls.key }
- { name: CARDROOM_INTERNAL_TLS_NAME, value: {{ quote $values.mutualTls.name }} }
{{- end }}
{{- end }}

{{/* Each part is given only the secrets that it uses. */}}
{{- define "cardroom.secretVariables" -}}
{{- $root := first . -}}
{{- $part := last . -}}
{{- $own := include "cardroom.name" (list $root (eq $part "migrate" | ternary "migrate" "secrets")) -}}
{{- $needs := dict
  "gateway" "NATS_TOKEN SERVICE_KEY TOKEN_KEY"
  "accounts" "DATABASE_URL NATS_TOKEN SERVICE_KEY OPERATOR_KEY TOKEN_KEY"
  "ledger" "DATABASE_URL NATS_TOKEN SERVICE_KEY OPERATOR_KEY"
  "leaderboard" "DATABASE_URL NATS_TOKEN SERVICE_KEY OPERATOR_KEY"
  "lobby" "DATABASE_URL NATS_TOKEN SERVICE_KEY"
  "matchmaking" "DATABASE_URL NATS_TOKEN SERVICE_KEY"
  "tournament" "DATABASE_URL NATS_TOKEN SERVICE_KEY OPERATOR_KEY"
  "backoffice" "DATABASE_URL NATS_TOKEN SERVICE_KEY OPERATOR_KEY"
  "table" "DATABASE_URL NATS_TOKEN SERVICE_KEY OPERATOR_KEY"
  "admin" "DATABASE_URL NATS_TOKEN OPERATOR_KEY"
  "migrate" "DATABASE_URL"
  "backups" "DATABASE_URL"
-}}
{{- $isOptional := dict -}}
{{- range get $needs ($part | splitList "-" | first) | splitList " " -}}
{{- $_ := set $isOptional (printf "CARDROOM_%s" .) false -}}
{{- if ne . "DATABASE_URL" }}{{ $_ := set $isOptional (printf "CARDROOM_OTHER_%sS" .) true }}{{ end -}}
{{- end -}}
{{- if eq $part "accounts" }}{{ $_ := set $isOptional "CARDROOM_SMTP_PASSWORD" true }}{{ end -}}
{{- if eq $part "accounts" }}{{ $_ := set $isOptional "CARDROOM_IDENTITY_CLIENT_SECRETS" true }}{{ end -}}
{{- range $key, $optional := $isOptional }}
{{- if not (or $optional $root.Values.existingSecret (get $root.Values.secrets $key)) }}
{{- fail "Set existingSecret, or give secrets the five keys that values.yaml requires." }}
{{- end }}
- name: {{ $key }}
  valueFrom:
    secretKeyRef:
      name: {{ $root.Values.existingSecret | default $own | quote }}
      key: {{ $key }}
      optional: {{ $optional }}
{{- end }}
{{- end }}
