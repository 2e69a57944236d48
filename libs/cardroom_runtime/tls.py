"""Certificates: the gateway's for its clients, and those by which services know each other."""

import ssl
from contextlib import suppress
from pathlib import Path

import grpc

from cardroom_runtime.settings import Settings
from cardroom_runtime.startup import StartupError


def edge_context(settings: Settings) -> ssl.SSLContext | None:
    """For the gateway's HTTP port. Like all of these, None if TLS is not configured."""
    if settings.tls_cert_file is None or settings.tls_key_file is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.set_alpn_protocols(["http/1.1"])
    _load_identity(context, settings.tls_cert_file, settings.tls_key_file)
    return context


def edge_credentials(settings: Settings) -> grpc.ServerCredentials | None:
    """For the gateway's gRPC port."""
    if settings.tls_cert_file is None or settings.tls_key_file is None:
        return None
    edge_context(settings)  # gRPC would not say what is wrong with the files
    identity = (settings.tls_key_file.read_bytes(), settings.tls_cert_file.read_bytes())
    return grpc.ssl_server_credentials([identity])


def internal_context(settings: Settings) -> ssl.SSLContext | None:
    """For connecting to NATS. It trusts the room's own authority alone."""
    if (files := _internal_files(settings)) is None:
        return None
    ca_file, cert_file, key_file = files
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(ca_file)
    except OSError as error:
        raise StartupError(f"The authority {ca_file} can't be used: {_cause(error)}.") from None
    _load_identity(context, cert_file, key_file)
    return context


def internal_server_credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if (pems := _internal_pems(settings)) is None:
        return None
    check_internal_certificate(settings, settings.internal_tls_name)
    authority, chain, key = pems
    return grpc.ssl_server_credentials([(key, chain)], authority, require_client_auth=True)


def internal_channel_credentials(settings: Settings) -> grpc.ChannelCredentials | None:
    """Goes with `internal_channel_options`."""
    if (pems := _internal_pems(settings)) is None:
        return None
    authority, chain, key = pems
    return grpc.ssl_channel_credentials(authority, key, chain)


def internal_channel_options(settings: Settings) -> tuple[tuple[str, str], ...]:
    """Processes are reached at addresses that come and go, so all prove the one name instead."""
    return (("grpc.ssl_target_name_override", settings.internal_tls_name),)


def check_internal_certificate(settings: Settings, name: str) -> None:
    """Shake hands with ourselves. Otherwise a bad certificate shows only as failing calls."""
    files, trusting = _internal_files(settings), internal_context(settings)
    if files is None or trusting is None:
        return
    ca_file, cert_file, key_file = files
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    _load_identity(serving, cert_file, key_file)
    inward, outward = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = trusting.wrap_bio(outward, inward, server_hostname=name)
    server = serving.wrap_bio(inward, outward, server_side=True)
    try:
        for side in (client, server, client):
            with suppress(ssl.SSLWantReadError):
                side.do_handshake()
    except ssl.SSLCertVerificationError as error:
        raise StartupError(
            f"The certificate {cert_file} does not prove {name} under the authority {ca_file}: "
            f"{error.verify_message.rstrip('.')}."
        ) from None


def _internal_files(settings: Settings) -> tuple[Path, Path, Path] | None:
    ca_file, cert_file = settings.internal_tls_ca_file, settings.internal_tls_cert_file
    key_file = settings.internal_tls_key_file
    return (ca_file, cert_file, key_file) if ca_file and cert_file and key_file else None


def _internal_pems(settings: Settings) -> list[bytes] | None:
    if (files := _internal_files(settings)) is None:
        return None
    internal_context(settings)  # gRPC would not say what is wrong with the files
    return [file.read_bytes() for file in files]


def _load_identity(context: ssl.SSLContext, cert_file: Path, key_file: Path) -> None:
    try:
        context.load_cert_chain(cert_file, key_file, password="")  # never ask at the terminal
    except OSError as error:
        raise StartupError(
            f"The certificate {cert_file} and key {key_file} can't be used: {_cause(error)}."
        ) from None


def _cause(error: OSError) -> str:
    if not isinstance(error, ssl.SSLError):
        return str(error.strerror)
    if error.reason == "KEY_VALUES_MISMATCH":
        return "they are not a pair"
    return "unencrypted PEM is needed"
