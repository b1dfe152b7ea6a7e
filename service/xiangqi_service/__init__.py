"""Rules, referee and hints for xiangqi, janggi and bead."""

from xiangqi_service.errors import XiangqiError
from xiangqi_service.game import Game

__all__ = ["Game", "XiangqiError"]
