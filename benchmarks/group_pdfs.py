"""CPU seconds for each group's PDF, start-up included, beside another installation's.

Usage: python benchmarks/group_pdfs.py FOLDER [OTHER_REPORTGEN_COMMAND]
"""

import statistics
import sys
from pathlib import Path

from shapes import stores
from speed import config
from timing import cpu_seconds, reportgen

GROUPS, ROUNDS = 20, 3


def seconds_a_group(command):
    seconds, status = cpu_seconds(command)
    if status:
        sys.exit(f"{command} failed.")
    return seconds / GROUPS


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    own, *arguments = reportgen(config(folder, stores(folder, GROUPS)), "pdf")
    programs = [own, *sys.argv[2:]]
    rounds = [[seconds_a_group([one, *arguments]) for one in programs] for _ in range(ROUNDS)]
    medians = (f"{statistics.median(times):.2f} s" for times in zip(*rounds, strict=True))
    print(f"{GROUPS} groups of 200 rows, each group's PDF: {'; the other '.join(medians)}")
