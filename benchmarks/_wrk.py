"""Load from wrk, on loopback."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks._harness import UnavailableError

_SCRIPT = """
local requests, sent = {}, 0
init = function(args)
  for body in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body)
  end
end
request = function()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
"""


def post_rate(url: str, bodies: Sequence[Mapping[str, object]], seconds: float, connections: int = 16) -> float:
    """Requests a second, posting the bodies in turn. Any reply but a 2xx is an error."""
    if not shutil.which("wrk"):
        raise UnavailableError("wrk is not installed")
    with tempfile.TemporaryDirectory() as folder:
        script, lines = Path(folder, "post.lua"), Path(folder, "bodies.jsonl")
        script.write_text(_SCRIPT)
        lines.write_text("".join(json.dumps(body) + "\n" for body in bodies))
        options = ["-t1", f"-c{connections}", f"-d{max(1, round(seconds))}s", "--timeout=10s", "-s", str(script)]
        report = subprocess.check_output(["wrk", *options, url, "--", str(lines)], text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"Some requests failed:\n{report}")
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0])
