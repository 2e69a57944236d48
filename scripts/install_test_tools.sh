#!/bin/sh
# Installs the programs that the tests run, as root on Debian or Ubuntu. For anyone else it does
# nothing, and tests/harness/tools.py unpacks them into the user's cache.
set -eu

[ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || exit 0

packages="build-essential curl git openssl python3-dev python3-venv nats-server postgresql chromium
    prometheus prometheus-alertmanager protobuf-compiler protobuf-compiler-grpc-java-plugin
    default-jdk-headless libgeronimo-annotation-1.3-spec-java libgoogle-gson-java libgrpc-java
    libguava-java libnetty-java libperfmark-java libprotobuf-java
    iproute2 webkit2gtk-driver xvfb"
# Ubuntu has no such packages, and apt would then install none of the others.
grep -qx ID=debian /etc/os-release && packages="$packages chromium-headless-shell firefox-esr"
missing=
for package in $packages; do
    status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null || true)
    [ "$status" = installed ] || missing="$missing $package"
done
if [ -n "$missing" ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
fi
