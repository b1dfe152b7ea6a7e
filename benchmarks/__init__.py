"""Benchmarks. Each public module has `run(options) -> Iterator[Row]`; `python -m benchmarks --help` lists them."""
