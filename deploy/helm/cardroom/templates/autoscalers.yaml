{{- range $service := include "cardroom.services" . | splitList " " }}
{{- $part := list $ $service }}
{{- $options := include "cardroom.options" $part | fromYaml }}
{{- if $options.autoscaling.enabled }}
{{- if gt (int $options.replicas) (int $options.autoscaling.maxReplicas) }}
{{- fail (printf "%s has more replicas than its autoscaling.maxReplicas." $service) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "cardroom.metadata" $part | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "cardroom.name" $part }}
  minReplicas: {{ $options.replicas }}
  maxReplicas: {{ $options.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $options.autoscaling.cpuPercent }} }
  behavior:
    {{- /* Slowly, since a pod that goes makes clients reconnect or shards move. */}}
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - { type: Pods, value: 1, periodSeconds: 120 }
{{- end }}
{{- end }}
