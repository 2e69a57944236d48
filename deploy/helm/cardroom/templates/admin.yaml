{{- if .Values.admin.enabled }}
{{- $part := list . "admin" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "cardroom.metadata" $part | nindent 2 }}
spec:
  replicas: 1
  selector:
    matchLabels:
      {{- include "cardroom.selector" $part | nindent 6 }}
  template:
    metadata:
      {{- include "cardroom.podMetadata" $part | nindent 6 }}
    spec:
      {{- include "cardroom.pod" $part | nindent 6 }}
      {{- /* As a container's first process, sleep ignores SIGTERM. */}}
      terminationGracePeriodSeconds: 1
      containers:
        - {{ include "cardroom.container" $part | indent 10 | trim }}
          command: [sleep, infinity]
{{- end }}
