"""Print the milliseconds that each call takes through the Python client. Arguments: its folder, and the calls."""

import importlib
import json
import sys
import time
from typing import Any

sys.path.insert(0, sys.argv[1])
times: list[float] = []
run: Any = None
with importlib.import_module("hesod").Client() as client:
    for call in json.loads(sys.argv[2]):
        verb, params, until = call["verb"], call["params"], call["until"]
        began = time.perf_counter()
        if until:
            run = client.agent(**params) if verb == "agent.start" else client.attach(run.id)
            for _ in run:
                if until == "agent.event":
                    break
            if until == "agent.exit" and run.exit["status"] != "completed":
                sys.exit(f"the run failed: {run.exit}")
        else:
            client.call(verb, {**params, "run_id": run.id} if "run_id" in params else params)
        times.append((time.perf_counter() - began) * 1000)
print(json.dumps(times))
