{{- $ingress := .Values.ingress }}
{{- if $ingress.enabled }}
{{- if not $ingress.trustedProxies }}
{{- fail "Set ingress.trustedProxies to the networks of the controller's pods, or all players share one address's limits." }}
{{- end }}
{{- if or (not $ingress.http.host) (not $ingress.grpc.host) (eq $ingress.http.host $ingress.grpc.host) }}
{{- fail "Set ingress.http.host and ingress.grpc.host to two different names." }}
{{- end }}
{{- range $port := list "http" "grpc" }}
{{- $route := get $ingress $port }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "cardroom.metadata" (list $ $port) | nindent 2 }}
  annotations: {{ toJson $route.annotations }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $route.host }}]
      {{- with $ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $route.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "cardroom.name" (list $ "gateway") }}
                port: { name: {{ $port }} }
{{- end }}
{{- end }}
