apiVersion: 1
providers:
  - name: Cardroom
    folder: Cardroom
    type: file
    options:
      path: /var/lib/grafana/dashboards
