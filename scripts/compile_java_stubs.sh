#!/bin/sh
# Generates the Java stubs and compiles them. It needs a JDK and these Debian packages:
# protobuf-compiler protobuf-compiler-grpc-java-plugin libprotobuf-dev libprotobuf-java libgrpc-java
set -eu
cd "$(dirname "$0")/.."
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

protoc -Iprotos --plugin=protoc-gen-grpc-java="$(command -v grpc_java_plugin)" \
    --java_out=lite:"$out" --grpc-java_out=lite:"$out" protos/cardroom/v1/*.proto

libraries=
for name in protobuf grpc-api grpc-stub grpc-protobuf-lite guava jsr305 geronimo-annotation-1.3-spec; do
    libraries="$libraries:/usr/share/java/$name.jar"
done
find "$out" -name '*.java' > "$out/sources"
javac -J-XX:TieredStopAtLevel=1 -proc:none -cp "${libraries#:}" -d "$out/classes" @"$out/sources"
echo "Compiled $(wc -l < "$out/sources") files."
