"""The sentences of hints and reviews, in five languages."""

from xiangqi_service.messages import Catalogue

CATALOGUE = Catalogue("xiangqi_service.coach")
