"""Each card's picture, and what its source needs to learn it. The oldest make room for the newest."""

from __future__ import annotations

from collections.abc import Iterable
from sqlite3 import Connection

from companion.ports import CardRecord
from companion.table.errors import NotFound
from companion.table.sitting import Filing
from companion.table.storage.database import Database
from companion.table.storage.transcript import standing_moves

MOST_BYTES = 32_000_000
ROW_BYTES = 200
"""What a row costs without its picture and look."""


class Sightings:
    def __init__(self, database: Database, most_bytes: int = MOST_BYTES) -> None:
        self._database = database
        self._most_bytes = most_bytes

    def file(self, sql: Connection, game: int, filings: Iterable[Filing]) -> None:
        for filing in filings:
            seen = filing.sighting
            # `reach` is where a row would begin if all were laid end to end, so the cap needs no sum.
            (reach,) = sql.execute(
                "SELECT reach + ? + ifnull(length(look), 0) + ifnull(length(picture), 0)"
                " FROM sightings ORDER BY reach DESC LIMIT 1",
                (ROW_BYTES,),
            ).fetchone() or (0,)
            sql.execute(
                "INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (placement) DO UPDATE SET"
                " reach = excluded.reach, game = excluded.game, card_id = excluded.card_id,"
                " look = ifnull(excluded.look, look), picture = ifnull(excluded.picture, picture)",
                (reach, game, filing.card_id, seen.placement, seen.by_tag, seen.look, seen.picture),
            )
            end = reach + ROW_BYTES + len(seen.look or b"") + len(seen.picture or b"")
            sql.execute("DELETE FROM sightings WHERE reach < ?", (end - self._most_bytes,))

    def picture(self, card_id: str) -> bytes:
        with self._database.reading() as sql:
            row = sql.execute(
                "SELECT picture FROM sightings WHERE card_id = ? AND picture NOT NULL ORDER BY reach DESC", (card_id,)
            ).fetchone()
        if row is None:
            raise NotFound("no_picture", "There is no picture of that card, or it has made room for newer ones.")
        return bytes(row["picture"])

    def pictured(self, game: int) -> set[str]:
        with self._database.reading() as sql:
            rows = sql.execute("SELECT card_id FROM sightings WHERE game = ? AND picture NOT NULL", (game,))
            return {row["card_id"] for row in rows}

    def looks(self, card_id: str) -> list[tuple[bool, bytes]]:
        """Each look that was taken of the card, and whether the tag reader took it."""
        with self._database.glancing() as sql:
            rows = sql.execute("SELECT by_tag, look FROM sightings WHERE card_id = ? AND look NOT NULL", (card_id,))
            return [(bool(row["by_tag"]), row["look"]) for row in rows]

    def records(self, held: dict[str, str | None]) -> list[CardRecord]:
        """Tonight's cards in the order dealt, then the placements that came to nothing.

        A card that the camera never saw goes by its own id. One that is held and still unnamed has no record yet.
        """
        tonight = "SELECT games.game FROM games JOIN live USING (night) ORDER BY 1"
        with self._database.reading() as sql:
            seen = sql.execute(f"SELECT card_id, placement FROM sightings WHERE NOT by_tag AND game IN ({tonight})")
            placements = {row["card_id"]: row["placement"] for row in seen}
            moves = [move for (game,) in sql.execute(tonight).fetchall() for move in standing_moves(sql, game)]
        cards = {move["id"]: move["action"]["card"] for move in moves if move["action"]["do"] == "flip"} | held
        dealt = [CardRecord(placements.get(card_id, card_id), card) for card_id, card in cards.items() if card]
        return dealt + [
            CardRecord(placement, None) for card_id, placement in placements.items() if card_id not in cards
        ]
