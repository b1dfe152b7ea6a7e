"""What the service is measured beside: an empty Flask route, and Flask with pyffish."""

from typing import Any

import pyffish
from flask import Flask, request

app = Flask(__name__)


@app.post("/empty")
def empty() -> dict[str, Any]:
    return {}


@app.post("/pyffish")
def legal_moves() -> dict[str, Any]:
    return {"legal_moves": pyffish.legal_moves("xiangqi", request.get_json()["fen"], [])}
