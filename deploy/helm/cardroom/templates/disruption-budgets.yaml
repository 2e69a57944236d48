{{- range $service := include "cardroom.services" . | splitList " " }}
{{- $part := list $ $service }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "cardroom.metadata" $part | nindent 2 }}
spec:
  maxUnavailable: {{ (include "cardroom.options" $part | fromYaml).maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "cardroom.selector" $part | nindent 6 }}
{{- end }}
