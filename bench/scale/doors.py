"""Print the milliseconds that each call takes through the Python client. Arguments: its folder, and the calls."""

import importlib
import json
import sys
import time

sys.path.insert(0, sys.argv[1])
times: list[float] = []
with importlib.import_module("hesod").Client() as client:
    for call in json.loads(sys.argv[2]):
        began = time.perf_counter()
        client.call(call["verb"], call["params"])
        times.append((time.perf_counter() - began) * 1000)
print(json.dumps(times))
