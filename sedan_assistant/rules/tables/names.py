"""One key for all the ways in which people spell a name."""

import re
import unicodedata
from functools import lru_cache

_PANZER = re.compile(r"^(?:panzerkampfwagen|panzer|pzkpfw|pzkpwf|pzkfw|pzkpw|pzkw|pz)(?:mark|mk)?")


def words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Returns a name's key. Keys are compared whole, never by likeness, so PzKpfw II cannot match PzKpfw III."""
    return _PANZER.sub("pz", "".join(words(name))) or name.strip()
