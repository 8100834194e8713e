"""The cheapest can that holds a litre. Put your own model in `evaluate`, and its variables in my-name.toml."""

import json
import math
import sys
from typing import Any


def evaluate(design: dict[str, Any]) -> dict[str, float]:
    radius, height, ribs = design["radius"], design["height"], design["ribs"]
    price = {"steel": 1.0, "aluminium": 1.3}[design["material"]]
    thickness = 1 + 0.05 * height / (1 + ribs)
    area = 2 * math.pi * radius * (radius + height * thickness)
    return {"cost": price * area + 15 * ribs, "shortfall": 1000 - math.pi * radius**2 * height}


# Each line of input is a design. The loop serves one call or, with persistent = true, many.
for line in sys.stdin:
    print(json.dumps(evaluate(json.loads(line))), flush=True)
