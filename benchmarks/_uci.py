"""A peer engine, spoken to over UCI."""

import subprocess
import time
from pathlib import Path


def ask(program: Path, variant: str, fen: str, command: str, last_line: str) -> tuple[list[str], float]:
    """What a fresh process prints for a `go` command, up to `last_line`, and the seconds it took once ready."""
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, cwd=program.parent) as engine:

        def exchange(request: str, ending: str) -> list[str]:
            assert engine.stdin and engine.stdout
            print(request, file=engine.stdin, flush=True)
            lines = []
            for line in engine.stdout:
                lines.append(line.strip())
                if line.startswith(ending):
                    return lines
            raise RuntimeError(f"{program} ended, saying: {lines[-3:]}")

        try:
            exchange(f"uci\nsetoption name UCI_Variant value {variant}\nposition fen {fen}\nisready", "readyok")
            start = time.perf_counter()
            return exchange(command, last_line), time.perf_counter() - start
        finally:
            engine.kill()
