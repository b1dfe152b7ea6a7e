"""One exception class for each error code. The service turns them into RFC 9457 problem replies."""

from typing import ClassVar

from msgspec import json

from xiangqi_service import _core
from xiangqi_service.results.names import ErrorCode
from xiangqi_service.results.rules import PositionFault, Problem, Reason


class XiangqiError(ValueError):
    """The base of every error this package raises. `field` and `ply` name what is at fault, where something is."""

    code: ClassVar[ErrorCode] = "internal_error"
    status: ClassVar[int] = 500
    title: ClassVar[str] = "Internal error"

    def __init__(
        self,
        detail: str,
        *,
        field: str | None = None,
        ply: int | None = None,
        reason: Reason | None = None,
        retry_after: int | None = None,
        faults: list[PositionFault] | None = None,
    ) -> None:
        # A lone surrogate quoted from the input could be neither printed nor encoded.
        self.detail = detail.encode(errors="backslashreplace").decode()
        super().__init__(self.detail)
        self.field = field
        self.ply = ply
        self.reason = reason
        self.retry_after = retry_after
        self.faults = faults

    def problem(self) -> Problem:
        """This error as the body of a reply."""
        return Problem(
            "about:blank",
            self.title,
            self.status,
            self.code,
            self.detail,
            self.field,
            self.ply,
            self.reason,
            self.faults,
        )


class InvalidRequestError(XiangqiError):
    """An argument has the wrong name, type or form, or does not go with the others."""

    code, status, title = "invalid_request", 400, "Invalid request"


class InvalidFenError(XiangqiError):
    """The text is not a FEN."""

    code, status, title = "invalid_fen", 422, "Invalid FEN"


class IllegalPositionError(XiangqiError):
    """The FEN is well formed, but no game can reach its position; `faults` lists all the reasons."""

    code, status, title = "illegal_position", 422, "Illegal position"


class IllegalMoveError(XiangqiError):
    """The rules forbid the move; `reason` says why."""

    code, status, title = "illegal_move", 422, "Illegal move"


class AmbiguousMoveError(XiangqiError):
    """The text fits several moves; `reason.candidates` lists them."""

    code, status, title = "ambiguous_move", 422, "Ambiguous move"


class UnreadableMoveError(XiangqiError):
    """The text is not a move in any notation that was tried."""

    code, status, title = "unreadable_move", 422, "Unreadable move"


class UnreadableRecordError(XiangqiError):
    """The file is not a game record in any known format."""

    code, status, title = "unreadable_record", 422, "Unreadable record"


class LimitExceededError(XiangqiError):
    """A value is above a limit. It is refused, never clamped."""

    code, status, title = "limit_exceeded", 422, "Limit exceeded"


class UnauthorizedError(XiangqiError):
    """The API key is missing or wrong."""

    code, status, title = "unauthorized", 401, "Unauthorized"


class NotFoundError(XiangqiError):
    """No route has this path, or no puzzle matches."""

    code, status, title = "not_found", 404, "Not found"


class MethodNotAllowedError(XiangqiError):
    """The route does not take this HTTP method."""

    code, status, title = "method_not_allowed", 405, "Method not allowed"


class RequestTimeoutError(XiangqiError):
    """The request's body did not arrive in time."""

    code, status, title = "request_timeout", 408, "Request timeout"


class BodyTooLargeError(XiangqiError):
    """The request's body is above the server's limit."""

    code, status, title = "body_too_large", 413, "Body too large"


class UnsupportedMediaTypeError(XiangqiError):
    """The request's body has a type or an encoding that the route does not read."""

    code, status, title = "unsupported_media_type", 415, "Unsupported media type"


class RateLimitedError(XiangqiError):
    """The client's quota is spent; `retry_after` is the wait in seconds."""

    code, status, title = "rate_limited", 429, "Rate limited"


class OverloadedError(XiangqiError):
    """The server has no room for this work now; `retry_after` is the wait in seconds."""

    code, status, title = "overloaded", 503, "Overloaded"


class InternalError(XiangqiError):
    """A fault of this package, not of the caller."""


ERROR_CLASSES: dict[str, type[XiangqiError]] = {error.code: error for error in XiangqiError.__subclasses__()}


def quote(text: str, limit: int = 40) -> str:
    """A user's text, cut short and with control characters escaped, for use inside a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def _from_problem(body: bytes) -> XiangqiError:
    problem = json.decode(body, type=Problem)
    error = ERROR_CLASSES[problem.code]
    return error(problem.detail, field=problem.field, ply=problem.ply, reason=problem.reason, faults=problem.faults)


_core.set_error_factory(_from_problem)
