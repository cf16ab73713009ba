import re

from tests.installation import ROOT


def files_with(pattern, folder):
    sources = (path for path in (ROOT / folder).rglob("*.py") if "migrations" not in path.parts)
    return {path.parent.name for path in sources if re.search(pattern, path.read_text("utf-8"))}


def test_raw_sql_is_in_the_store_alone():
    sql = r"\b(SELECT|INSERT|UPDATE|DELETE FROM) |\.cursor\(|\.raw\(|sql\.run\("
    assert files_with(sql, "companion") == {"store", "backend"}
