"""What the runtime needs of the binding."""

try:
    from xiangqi_service._core import ENGINE_ID, StopFlag
except ImportError:
    from threading import Event as StopFlag

    ENGINE_ID = ""

__all__ = ["ENGINE_ID", "StopFlag"]
