from pathlib import Path


def adds_up(a: int, b: int, case: Path) -> bool:
    return a + b == int(case.read_text())
