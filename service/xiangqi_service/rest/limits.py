"""The limits that a server puts on requests."""

from flask import current_app

from xiangqi_service.shapes import Shape


class Limits(Shape, frozen=True, omit_defaults=False):
    """This server's limits. A request above one is refused, not clamped."""

    max_body_bytes: int = 1 << 20
    max_record_bytes: int = 8 << 20
    max_plies: int = 2_000
    max_batch_items: int = 1_000
    max_search_ms: int = 10_000
    max_review_ms: int = 60_000
    max_lines: int = 10


def current_limits() -> Limits:
    """The limits of the app that is serving this request."""
    limits: Limits = current_app.extensions["limits"]
    return limits
