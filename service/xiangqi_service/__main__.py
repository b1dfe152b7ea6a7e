"""`python -m xiangqi_service` is the `xiangqi-service` command."""

from xiangqi_service.cli import main

if __name__ == "__main__":
    main(prog_name="xiangqi-service")
