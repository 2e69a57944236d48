{{- if .Values.networkPolicy.enabled }}
{{- $tables := include "cardroom.tables" . | splitList " " }}
{{- /* Who calls each service, besides the operator. */}}
{{- $callers := dict
  "accounts" (concat $tables (list "gateway" "backoffice" "leaderboard" "ledger" "lobby" "matchmaking" "tournament"))
  "ledger" (concat $tables (list "gateway" "backoffice" "accounts" "leaderboard" "matchmaking" "tournament"))
  "leaderboard" (list "gateway" "backoffice" "accounts" "matchmaking")
  "lobby" (list "gateway")
  "matchmaking" (list "gateway" "accounts")
  "tournament" (list "gateway" "backoffice")
  "backoffice" list
}}
{{- range $tables }}
{{- $_ := set $callers . (list . "gateway" "backoffice" "accounts" "ledger" "lobby" "matchmaking" "tournament") }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cardroom.metadata" (list . "all") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "cardroom.releaseSelector" . | nindent 6 }}
  policyTypes: [Ingress]
  {{- with .Values.networkPolicy.metricsFrom }}
  ingress:
    - from: {{ toJson . }}
      ports: [{ port: 8083 }]
  {{- end }}
{{- range $service := include "cardroom.services" . | splitList " " }}
{{- $part := list $ $service }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "cardroom.metadata" $part | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "cardroom.selector" $part | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- if eq $service "gateway" }}
    - ports: [{ port: 8080 }, { port: 8081 }]
      {{- with $.Values.networkPolicy.clientsFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- else }}
    - ports: [{ port: 8081 }]
      from:
        - podSelector:
            matchLabels:
              {{- include "cardroom.releaseSelector" $ | nindent 14 }}
            matchExpressions:
              - key: app.kubernetes.io/component
                operator: In
                values: {{ concat (list "admin") (get $callers $service) | toJson }}
    {{- end }}
    {{- if and (eq $service "backoffice") $.Values.serverApi.enabled }}
    {{- if not $.Values.serverApi.clientsFrom }}
    {{- fail "With serverApi.enabled, set serverApi.clientsFrom to who may call it." }}
    {{- end }}
    - ports: [{ port: 8170 }, { port: 8171 }]
      from: {{ toJson $.Values.serverApi.clientsFrom }}
    {{- end }}
{{- end }}
{{- end }}
