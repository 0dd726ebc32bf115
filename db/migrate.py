"""Running Alembic, which is slow to load: this module is imported only when the schema is behind."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, NullPool, create_engine

SCRIPTS = Path(__file__).parent / "migrations"


def migrate(path: Path) -> None:
    """Bring the file to the newest schema. A failure may leave it half done, so give this a copy."""
    config = Config()
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    with create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
