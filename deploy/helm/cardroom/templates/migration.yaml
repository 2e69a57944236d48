{{- $part := list . "migrate" }}
{{- with .Values.secrets.CARDROOM_DATABASE_URL }}
{{- /* The job runs before the release's own secret is made or changed. */}}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "cardroom.metadata" $part | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
data:
  CARDROOM_DATABASE_URL: {{ b64enc . | quote }}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "cardroom.metadata" $part | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "0"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      {{- include "cardroom.podMetadata" $part | nindent 6 }}
    spec:
      {{- include "cardroom.pod" $part | nindent 6 }}
      restartPolicy: Never
      containers:
        - {{ include "cardroom.container" $part | indent 10 | trim }}
          command: [cardroom, migrate]
