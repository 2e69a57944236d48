"""gRPC reflection that knows of the public API, and of nothing behind it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

import grpc
from google.protobuf.descriptor import FileDescriptor, ServiceDescriptor
from google.protobuf.descriptor_pool import DescriptorPool
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2, reflection_pb2_grpc


def add_reflection(
    server: grpc.aio.Server, services: Sequence[ServiceDescriptor], longest_s: float
) -> None:
    listed = [
        *services,
        *health_pb2.DESCRIPTOR.services_by_name.values(),
        *reflection_pb2.DESCRIPTOR.services_by_name.values(),
    ]
    pool = DescriptorPool()
    details = (error_details_pb2.DESCRIPTOR, status_pb2.DESCRIPTOR)  # so that tools show refusals
    for file in (*(service.file for service in listed), *details):
        _add_with_imports(pool, file)
    servicer = _Brief([service.full_name for service in listed], pool, longest_s)
    reflection_pb2_grpc.add_ServerReflectionServicer_to_server(servicer, server)


def _add_with_imports(pool: DescriptorPool, file: FileDescriptor) -> None:
    try:
        pool.FindFileByName(file.name)
    except KeyError:
        for imported in file.dependencies:
            _add_with_imports(pool, imported)
        pool.AddSerializedFile(file.serialized_pb)


class _Brief:
    """Anyone may open a reflection stream, so none is left open for long."""

    def __init__(self, names: Sequence[str], pool: DescriptorPool, longest_s: float) -> None:
        self._servicer: Any = reflection.aio.ReflectionServicer(names, pool)
        self._longest_s = longest_s

    async def ServerReflectionInfo(self, requests: AsyncIterator[Any], context: Any) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._longest_s):
                async for response in self._servicer.ServerReflectionInfo(requests, context):
                    await context.write(response)
