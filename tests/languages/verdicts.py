"""Holds each result of the report on standard input to the verdict in its file's name."""

import json
import sys
from pathlib import Path
from typing import Any


def is_as_named(result: dict[str, Any]) -> bool:
    path = Path(result["candidate"])
    if result["verdict"] != path.name.split("-")[0]:
        return False
    if path.stem == "RE-index":
        return result["line"] == 3 and "index" in result["message"].lower()
    return path.suffix != ".kt" or result["verdict"] != "AC" or result["engine"] == "warm"


results = json.load(sys.stdin)["results"]
for each in results:
    print(each["verdict"], Path(each["candidate"]).name)
wrong = [each for each in results if not is_as_named(each)]
if wrong or not results:
    sys.exit(f"not as named:\n{json.dumps(wrong, indent=2)}")
