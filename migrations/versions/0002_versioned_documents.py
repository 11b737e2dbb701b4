"""The second format, in which documents carry versions. No old row is rewritten."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("PRAGMA user_version = 2")
