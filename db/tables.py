"""The schema. Changing it takes a script in `migrations/versions`, and a higher `REVISION`."""

from sqlalchemy import JSON, Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = 1
VERSION_TABLE = "tiltyard_version"  # a name of our own tells a library from any other SQLite file

metadata = MetaData()

# `body` is the truth. The other columns, and `links`, repeat what is listed, searched and sorted.
documents = Table(
    "documents",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("ruleset", Text, nullable=False),
    Column("category", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("tags", JSON, nullable=False),
    Column("parties", JSON, nullable=False),
    Column("sort", Text, nullable=False),
    Column("search", Text, nullable=False),
    Column("portraits", JSON, nullable=False),  # a digest, or null, for each sheet in the body
    Column("body", LargeBinary, nullable=False),
    # A search reads this index alone, already in order.
    Index("documents_listed", "kind", "sort", "id", "ruleset", "category", "search"),
)

links = Table(
    "links",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("role", Text, primary_key=True),
    Column("target", Text, primary_key=True),
    Index("links_back", "role", "target"),
    sqlite_with_rowid=False,
)

portraits = Table(
    "portraits",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# How far each fight has come. Its name and set-up are a document.
fights = Table(
    "fights",
    metadata,
    Column("id", Text, primary_key=True),
    Column("played", Text, nullable=False),
    Column("head", Integer, nullable=False),
    Column("tip", Integer, nullable=False),
    Column("segment", Integer, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("winner", Text),
)

nodes = Table(
    "nodes",
    metadata,
    Column("fight", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("fight", Text, primary_key=True),
    Column("fighter", Text, primary_key=True),
    Column("result", Text, nullable=False),
    Index("results_by_fighter", "fighter", "result"),
    sqlite_with_rowid=False,
)

# The shipped entries that this library has been given, so that one which is deleted stays deleted;
# and each format that its documents have been brought up to.
given = Table(
    "given",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    sqlite_with_rowid=False,
)
