"""The names that people give to players and tables."""

import unicodedata
from functools import lru_cache

from scoring.errors import InputError

MAX_NAME_LENGTH = 60
# Letters and a symbol that draw nothing: the Hangul fillers and the blank Braille cell.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Names that differ only in case, spacing, invisible marks or encoding are one name.

    >>> name_key(" ANN\\u200b  Lee") == name_key("Ann Lee")
    True
    """
    letters = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())


def checked_name(typed: str, owner: str = "player") -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"Each {owner} needs a name of 1 to {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise InputError(f"The name {name!r} holds a character that cannot be shown.")
    if all(unicodedata.category(c)[0] in "MZ" or c in _BLANKS for c in name_key(name)):
        raise InputError(f"A {owner}'s name has only invisible characters. Type it again.")
    return name
