"""One keep-alive connection to a service, for measuring latency."""

import json
import time
from collections.abc import Mapping
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Client:
    """Posts one request at a time."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=60)

    def post(self, operation: str, fields: Mapping[str, object]) -> float:
        """The seconds until the whole reply is read. It must be a 200."""
        body = json.dumps(fields).encode()
        start = time.perf_counter()
        self._connection.request("POST", f"/v1/{operation}", body, {"Content-Type": "application/json"})
        reply = self._connection.getresponse()
        text = reply.read()
        seconds = time.perf_counter() - start
        if reply.status != 200:
            raise RuntimeError(f"{operation}: {reply.status}: {text[:300]!r}")
        return seconds
