{{- if and .Values.existingSecret .Values.secrets }}
{{- fail "Set existingSecret or secrets, not both." }}
{{- end }}
{{- if .Values.secrets }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "cardroom.metadata" (list . "secrets") | nindent 2 }}
data:
  {{- range $key, $value := .Values.secrets }}
  {{ $key }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
