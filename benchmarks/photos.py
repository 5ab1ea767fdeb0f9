"""How real photographs are read, as taken and spoilt in each way: `python -m benchmarks.photos [WAY...]`."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from benchmarks.measuring import labels
from benchmarks.report import reporting
from benchmarks.spoiling import SPOILERS
from companion.vision.reading.detection import SURE, top_card
from companion.vision.reading.nets import MODELS
from companion.vision.reading.reader import CardReader
from training.outcomes import outcome

KEPT_ASIDE = ("foltys", "maeda", "pawelas", "spejn")
"""Don't look at what fails in these sources, or in any spread: then they show how a stranger's photographs fare."""
WAYS = {spoil.__name__: spoil for spoil in SPOILERS}
TARGETS = {"as taken": 99, "piles": 97, "turned": 98, "halved": 98}


def tally(reader: CardReader, ways: tuple[str, ...]) -> dict[str, Counter[str]]:
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for row in labels("photos"):
        image, truth = np.asarray(cv2.imread(row["file"])), row["cards"]
        found, aside = reader.cards_in(image), Path(row["file"]).parent.name in KEPT_ASIDE
        if row["kind"] == "none":
            groups["no card"]["wrong" if top_card(found)[0] else "right"] += 1
        elif row["kind"] == "spread":
            named = {seen.best for seen in found if seen.confidence >= SURE}
            groups["kept aside: cards of spreads"].update("right" if c in named else "asked" for c in truth.split())
            groups["kept aside: cards of spreads"]["wrong"] += len(named - set(truth.split()))
        else:
            for group in ["as taken"] + ["piles"] * (row["kind"] == "pile") + ["kept aside: as taken"] * aside:
                groups[group][outcome(truth, top_card(found)[0])] += 1
            for way in ways if found else ():
                spoilt = WAYS[way](image, found[0].patch, Random(Path(row["file"]).name + way))
                result = outcome(truth, top_card(reader.cards_in(spoilt))[0])
                for group in [way] + ["kept aside: spoilt"] * aside:
                    groups[group][result] += 1
    return groups


@click.command()
@click.argument("ways", nargs=-1, type=click.Choice(list(WAYS)))
@click.option("--models", default=MODELS, type=click.Path(exists=True, path_type=Path), help="Other nets to try.")
def main(ways: tuple[str, ...], models: Path) -> None:
    cv2.setNumThreads(1)
    with reporting() as report:
        for group, counts in tally(CardReader(models=models), ways or tuple(WAYS)).items():
            right = 100 * counts["right"] / counts.total()
            note = f"{counts['right']} of {counts.total()}, {counts['asked']} asked, {counts['wrong']} wrong"
            if group in TARGETS:
                report.at_least(f"Right, {group}", right, TARGETS[group], "%", note)
                report.at_most(f"Wrong, {group}", counts["wrong"], 0)
            else:
                report.figure(f"Right, {group}", right, "%", note)


if __name__ == "__main__":
    main()
