"""Rules, referee and hints for xiangqi, janggi and bead."""

from xiangqi_service.errors import XiangqiError
from xiangqi_service.game import Game

__version__ = "0.1.0"
__all__ = ["Game", "XiangqiError"]
