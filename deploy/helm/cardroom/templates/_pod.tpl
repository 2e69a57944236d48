{{/* What the pods of the services, the migration and the operator have in common. */}}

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
  {{- with $values.mutualTls.secret }}
  - name: tls
    secret: { secretName: {{ quote . }}, defaultMode: 288 } # 0440
  {{- end }}
  {{- range $values.extraVolumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "cardroom.container" -}}
{{- $root := first . -}}
{{- $values := $root.Values -}}
{{- $repository := required "Set image.repository to where you pushed the image." $values.image.repository -}}
name: cardroom
image: {{ printf "%s:%s" $repository ($values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
resources: {{ toJson (include "cardroom.options" . | fromYaml).resources }}
volumeMounts:
  - { name: data, mountPath: /var/lib/cardroom }
  - { name: tmp, mountPath: /tmp }
  - { name: settings, mountPath: /etc/cardroom/settings, readOnly: true }
  {{- if $values.mutualTls.secret }}
  - { name: tls, mountPath: /etc/cardroom/tls, readOnly: true }
  {{- end }}
  {{- range $values.extraVolumeMounts }}
  - {{ toJson . }}
  {{- end }}
env:
  - { name: CARDROOM_CONFIG, value: /etc/cardroom/settings/room.toml }
  - { name: CARDROOM_DATA_DIR, value: /var/lib/cardroom }
  - { name: CARDROOM_GAMES, value: {{ join "," $values.games | quote }} }
  {{- if ne (last .) "migrate" }}
  {{- include "cardroom.networkVariables" . | nindent 2 }}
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
{{- if and $values.ingress.enabled (not $values.settings.public_grpc_url) }}
- { name: CARDROOM_PUBLIC_GRPC_URL, value: {{ printf "https://%s:443" $values.ingress.grpc.host | quote }} }
{{- end }}
{{- with $values.ingress.trustedProxies }}
- { name: CARDROOM_TRUSTED_PROXIES, value: {{ join "," . | quote }} }
{{- end }}
{{- end }}
{{- if $values.mutualTls.secret }}
- { name: CARDROOM_INTERNAL_TLS_CA_FILE, value: /etc/cardroom/tls/ca.crt }
- { name: CARDROOM_INTERNAL_TLS_CERT_FILE, value: /etc/cardroom/tls/tls.crt }
- { name: CARDROOM_INTERNAL_TLS_KEY_FILE, value: /etc/cardroom/tls/tls.key }
- { name: CARDROOM_INTERNAL_TLS_NAME, value: {{ quote $values.mutualTls.name }} }
{{- end }}
{{- end }}

{{/* The gateway, which faces the world, is not told where the database is. */}}
{{- define "cardroom.secretVariables" -}}
{{- $root := first . -}}
{{- $part := last . -}}
{{- $own := include "cardroom.name" (list $root (eq $part "migrate" | ternary "migrate" "secrets")) -}}
{{- $isOptional := dict -}}
{{- if ne $part "gateway" }}{{ $_ := set $isOptional "CARDROOM_DATABASE_URL" false }}{{ end -}}
{{- if eq $part "accounts" }}{{ $_ := set $isOptional "CARDROOM_SMTP_PASSWORD" true }}{{ end -}}
{{- if ne $part "migrate" -}}
{{- range list "SERVICE_KEY" "OPERATOR_KEY" "TOKEN_KEY" "NATS_TOKEN" -}}
{{- $_ := set $isOptional (printf "CARDROOM_%s" .) false -}}
{{- $_ := set $isOptional (printf "CARDROOM_OTHER_%sS" .) true -}}
{{- end -}}
{{- end -}}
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
