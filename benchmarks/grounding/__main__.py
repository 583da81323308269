"""Scores grounding on true and false findings: python -m benchmarks.grounding FILE [-v]"""

import sys
from pathlib import Path

from benchmarks.grounding.cases import outcomes

results = outcomes(Path(sys.argv[1]))
for is_true, name in ((True, "true findings kept"), (False, "false findings dropped")):
    own = [(about, reason) for truth, about, reason in results if truth == is_true]
    wrong = [(about, reason) for about, reason in own if bool(reason) == is_true]
    print(f"{name}: {len(own) - len(wrong)}/{len(own)}")
    if "-v" in sys.argv:
        print("".join(f"  {about}: {reason or 'kept'}\n" for about, reason in wrong), end="")
