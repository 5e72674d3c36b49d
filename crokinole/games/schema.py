"""The games file's tables, as the steps that lead to them."""

APPLICATION_ID = int.from_bytes(b"CROK")

# Entry n takes a file from format version n to n + 1. Add to the end; never edit a released one.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            started_at TEXT NOT NULL,
            players TEXT NOT NULL,
            colors TEXT NOT NULL,
            rules TEXT NOT NULL,
            target INTEGER,
            discs INTEGER NOT NULL,
            first INTEGER NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            request TEXT UNIQUE
        )""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game INTEGER NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            totals TEXT NOT NULL,
            twenties TEXT NOT NULL,
            held_for TEXT,
            request TEXT UNIQUE
        )""",
        "CREATE INDEX rounds_by_game ON rounds (game)",
        """CREATE TABLE evidence (
            round INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
            digest TEXT,
            discs TEXT NOT NULL,
            picture BLOB NOT NULL
        )""",
    ),
    (
        "CREATE TABLE tables (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
        "INSERT INTO tables VALUES ('1', '1')",
        "CREATE TABLE deleted_games (id INTEGER PRIMARY KEY)",
        "ALTER TABLE games ADD COLUMN table_key TEXT NOT NULL DEFAULT '1'",
        "ALTER TABLE games ADD COLUMN seated INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN head_start TEXT",
        "ALTER TABLE games ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET seated = id",
        "CREATE INDEX games_by_table ON games (table_key, seated)",
        "ALTER TABLE rounds ADD COLUMN from_discs INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN edited INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN taken_back INTEGER",
        "ALTER TABLE evidence ADD COLUMN board_memory TEXT",
        # A picture's round whose totals its discs and 20s do not add up to was typed over.
        """UPDATE rounds SET from_discs = 1
        WHERE id IN (SELECT round FROM evidence) AND NOT EXISTS (
            SELECT 1 FROM games, json_each(games.colors) AS side
            WHERE games.id = rounds.game
            AND json_extract(rounds.totals, side.fullkey)
                - 20 * json_extract(rounds.twenties, side.fullkey)
            != (
                SELECT total(json_extract(disc.value, '$.value'))
                FROM evidence, json_each(evidence.discs) AS disc
                WHERE evidence.round = rounds.id
                AND json_extract(disc.value, '$.color') = side.value
                AND json_extract(disc.value, '$.value') < 20
            )
        )""",
    ),
    (
        """CREATE TABLE shots (
            round INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
            facts TEXT NOT NULL,
            drawings BLOB NOT NULL
        )""",
    ),
]
