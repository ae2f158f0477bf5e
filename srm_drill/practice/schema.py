"""The tables of the quiz history, as the steps that lead from an empty file to each version."""

APPLICATION_ID = int.from_bytes(b"SRMd")
STEPS = (
    (
        "CREATE TABLE sittings (id INTEGER PRIMARY KEY, time REAL, mode TEXT, problems INTEGER)",
        # CASE is a word of SQL, so the column for a problem's case is `variety`.
        """CREATE TABLE outcomes (
            id INTEGER PRIMARY KEY, sitting INTEGER, number INTEGER, time REAL, type TEXT,
            variety TEXT, coverage REAL, credit REAL, made TEXT, avoided TEXT,
            UNIQUE (sitting, number))""",
        "CREATE INDEX outcomes_by_type ON outcomes (type)",
        """CREATE TABLE answers (
            id INTEGER PRIMARY KEY, sitting INTEGER, part TEXT, time REAL, typed TEXT,
            verdict TEXT, mistakes TEXT)""",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
    (
        # Version 1 knew one topic. Its statements had a lesson in the name of their case, and
        # only an exam is known to have been five-choice.
        "ALTER TABLE outcomes ADD skill TEXT DEFAULT ''",
        "ALTER TABLE outcomes ADD topic TEXT DEFAULT 'class-imbalance'",
        "ALTER TABLE outcomes ADD options INTEGER DEFAULT 0",
        "ALTER TABLE outcomes ADD quoted TEXT DEFAULT ''",
        "ALTER TABLE outcomes ADD misjudged TEXT DEFAULT ''",
        """UPDATE outcomes SET skill = CASE
            WHEN type != 'statements' THEN type
            WHEN variety LIKE 'weights%' THEN 'concepts/class-weights'
            ELSE 'concepts/neighbor-votes' END""",
        """UPDATE outcomes SET options = 5
            WHERE sitting IN (SELECT id FROM sittings WHERE mode = 'exam')""",
        "CREATE INDEX outcomes_by_skill ON outcomes (skill)",
        "CREATE TABLE unfinished_exams (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT)",
    ),
)
VERSION = len(STEPS)
