"""Documents with their links and portraits, and fights with their nodes and results."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def _keys(*names: str) -> list[Column[str]]:
    return [Column(name, Text, primary_key=True) for name in names]


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "documents",
        *_keys("kind", "id"),
        *_texts("name", "ruleset", "category", "summary"),
        Column("tags", JSON, nullable=False),
        Column("parties", JSON, nullable=False),
        *_texts("sort", "search"),
        Column("portraits", JSON, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_index("documents_listed", "documents", ["kind", "sort", "id", "ruleset", "category", "search"])
    op.create_table("links", *_keys("kind", "id", "role", "target"), sqlite_with_rowid=False)
    op.create_index("links_back", "links", ["role", "target"])
    op.create_table("portraits", *_keys("digest"), Column("data", LargeBinary, nullable=False))
    op.create_table(
        "fights",
        *_keys("id"),
        *_texts("played"),
        *(Column(name, Integer, nullable=False) for name in ("head", "tip", "segment")),
        Column("over", Boolean, nullable=False),
        Column("winner", Text),
    )
    op.create_table(
        "nodes",
        *_keys("fight"),
        Column("number", Integer, primary_key=True),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_table("results", *_keys("fight", "fighter"), *_texts("result"), sqlite_with_rowid=False)
    op.create_index("results_by_fighter", "results", ["fighter", "result"])
    op.create_table("given", *_keys("kind", "id"), sqlite_with_rowid=False)
