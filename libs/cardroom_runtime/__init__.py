"""What every service needs: settings, logs, metrics, gRPC, the bus and a database."""
