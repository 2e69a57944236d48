{{/* A template that concerns one part of the room takes (list $ PART), such as "table-big_two". */}}

{{- define "cardroom.prefix" -}}
{{- $name := .Release.Name -}}
{{- if not (contains "cardroom" $name) }}{{ $name = printf "%s-cardroom" $name }}{{ end -}}
{{- $name | trunc 32 | trimSuffix "-" -}}
{{- end }}

{{- define "cardroom.name" -}}
{{ include "cardroom.prefix" (first .) }}-{{ last . | replace "_" "-" }}
{{- end }}

{{- define "cardroom.releaseSelector" -}}
app.kubernetes.io/name: cardroom
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "cardroom.selector" -}}
{{ include "cardroom.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "cardroom.metadata" -}}
{{- $root := first . -}}
name: {{ include "cardroom.name" . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "cardroom.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{/* These two give names with spaces between. */}}
{{- define "cardroom.tables" -}}
table-{{ concat .Values.games .Values.retiredGames | uniq | join " table-" }}
{{- end }}

{{- define "cardroom.services" -}}
gateway accounts ledger leaderboard lobby matchmaking tournament backoffice {{ include "cardroom.tables" . }}
{{- end }}

{{/* `defaults`, under what `services` says of this kind of service and then of this one. */}}
{{- define "cardroom.options" -}}
{{- $values := (first .).Values -}}
{{- $options := deepCopy $values.defaults -}}
{{- range list (last . | splitList "-" | first) (last .) -}}
{{- $options = mergeOverwrite $options (get $values.services . | default dict | deepCopy) -}}
{{- end -}}
{{- toYaml $options -}}
{{- end }}

{{/* The values of `gatewayApi` or of `ingress`. Both may be on, while traffic moves between them. */}}
{{- define "cardroom.frontDoor" -}}
{{ .Values.gatewayApi.enabled | ternary .Values.gatewayApi .Values.ingress | toYaml }}
{{- end }}

{{/* Takes (list $ "ingress") or (list $ "gatewayApi"). */}}
{{- define "cardroom.checkFrontDoor" -}}
{{- $name := last . -}}
{{- $door := get (first .).Values $name -}}
{{- if not $door.trustedProxies -}}
{{- fail (printf "Set %s.trustedProxies to the networks of the proxy's pods, or all players share one address's limits." $name) -}}
{{- end -}}
{{- if or (not $door.http.host) (not $door.grpc.host) (eq $door.http.host $door.grpc.host) -}}
{{- fail (printf "Set %s.http.host and %s.grpc.host to two different names." $name $name) -}}
{{- end -}}
{{- end }}
