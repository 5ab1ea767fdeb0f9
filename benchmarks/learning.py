"""What answering one clip's questions gains on other clips of that real deck: `python -m benchmarks.learning`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

import cv2

from benchmarks.measuring import Row, labels
from benchmarks.report import Report, reporting
from companion.ports import Sighting
from companion.vision.geometry import Image
from companion.vision.learning.deck_memory import DeckMemory
from companion.vision.pictures import load_picture
from companion.vision.reading.detection import SURE
from companion.vision.reading.reader import CardReader
from companion.vision.sources import open_source
from companion.vision.tracking.watcher import Watcher
from training.outcomes import outcome

Lens = Callable[[Image], Image]


def watched(clip: Row, lens: Lens, memory: DeckMemory) -> list[tuple[str, Sighting]]:
    """Each card's first sighting, with the card that was laid nearest to that moment."""
    laid = dict(zip(map(float, clip["seconds"].split()), clip["cards"].split(), strict=True))
    if clip["at_start"]:
        laid[0] = clip["at_start"]
    watcher, first = Watcher(CardReader(memory)), dict[str, tuple[str, Sighting]]()
    for frame in open_source(clip["file"], paced=False).frames():
        for sighting in watcher.see(lens(frame.image), frame.at):
            near = sorted(laid, key=lambda at: abs(at - frame.at))[:2]
            # A card may be reported late, when the next is nearer.
            truth = next((at for at in near if laid[at] == sighting.card), near[0])
            first.setdefault(sighting.placement, (laid[truth], sighting))
    return list(first.values())


def score(report: Report, what: str, clips: Sequence[Row], lens: Lens, memory: DeckMemory) -> None:
    laid = sum(len(f"{clip['at_start']} {clip['cards']}".split()) for clip in clips)
    counts = Counter(outcome(truth, each.card) for clip in clips for truth, each in watched(clip, lens, memory))
    report.figure(
        f"  {what}: right", counts["right"], note=f"of {laid}; {counts['asked']} asked, {counts['wrong']} wrong"
    )


def compare(report: Report, deck: str, clips: Sequence[Row], lens: Lens) -> None:
    taught = DeckMemory(None)
    for truth, sighting in watched(clips[0], lens, DeckMemory(None)):
        if sighting.card != truth and sighting.look:
            taught.teach(sighting.look, truth)
    report.figure(f"{deck}: answers and corrections in the first clip", len(taught.lessons))
    score(report, "that clip again", clips[:1], lens, taught)
    score(report, "the others, untaught", clips[1:], lens, DeckMemory(None))
    score(report, "the others, taught", clips[1:], lens, taught)


def tell_apart(report: Report) -> None:
    """Teaches each photographed deck on half of its cards, then deals the other halves after each."""
    reader, looks = CardReader(), defaultdict[str, list[tuple[bytes, str]]](list)
    for photo in labels("photos"):
        if len(looks[photo["source"]]) < 60:
            found = reader.cards_in(load_picture(Path(photo["file"])))
            looks[photo["source"]] += [(each.look, each.best) for each in found if each.look and each.confidence > SURE]
    decks = {source: cards for source, cards in looks.items() if len(cards) >= 20}
    used = {}
    for taught, dealt in product(decks, repeat=2):
        memory = DeckMemory(None)
        memory.teach(*decks[taught][0])
        for cards in (decks[taught][::2], decks[dealt][1::2]):
            memory.begin_deal()
            for card in cards:
                memory.notice(*card)
        used[taught, dealt] = bool(memory.lessons)
    report.at_least("Photographed decks that are known again", sum(used[each, each] for each in decks), len(decks))
    apart = Counter(dealt for (_, dealt), was in used.items() if not was)
    report.figure(
        "Pairs of them that are kept apart", apart.total(), note=f"of {len(used) - len(decks)}; {dict(apart)}"
    )


def main() -> None:
    cv2.setNumThreads(1)
    dealt = [clip for clip in labels("deals") if clip["source"] == "predrag"]
    with reporting() as report:
        tell_apart(report)
        # Its negative is a black deck with blue and white suits, which reads badly.
        compare(report, "A deck in negative", dealt, cv2.bitwise_not)


if __name__ == "__main__":
    main()
