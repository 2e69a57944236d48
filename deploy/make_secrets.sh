#!/bin/sh
# Writes new random secrets to deploy/.env, where Compose finds them, or to the file given.
set -eu
file=${1:-$(dirname "$0")/.env}

if [ -e "$file" ]; then
    echo "$file exists, and a room may depend on its secrets: move it away to make new ones." >&2
    exit 1
fi

umask 077
for name in CARDROOM_SERVICE_KEY CARDROOM_OPERATOR_KEY CARDROOM_TOKEN_KEY CARDROOM_NATS_TOKEN \
    POSTGRES_PASSWORD GRAFANA_PASSWORD; do
    echo "$name=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')"
done >"$file"
echo "Wrote $file."
