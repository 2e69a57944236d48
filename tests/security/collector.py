"""An OpenTelemetry collector on loopback, which keeps what it is sent."""

import grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    async def __aenter__(self):
        self.spans = []  # each with the name of its service
        self._server = grpc.aio.server()
        trace_service_pb2_grpc.add_TraceServiceServicer_to_server(self, self._server)
        port = self._server.add_insecure_port("127.0.0.1:0")
        self.settings = {"otlp_endpoint": f"http://127.0.0.1:{port}"}
        await self._server.start()
        return self

    async def __aexit__(self, *_):
        await self._server.stop(0)

    async def Export(self, request, _context):
        for batch in request.resource_spans:
            service = attributes_of(batch.resource)["service.name"]
            self.spans += [(service, span) for scope in batch.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


def attributes_of(message):
    return {each.key: each.value.string_value for each in message.attributes}
