"""The names that people give to players and tables."""

import unicodedata
from functools import lru_cache

from scoring.errors import InputError

MAX_NAME_LENGTH = 60
# Letters and a symbol that draw nothing: the Hangul fillers and the blank Braille cell.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# Unicode's general categories.
_FORMAT, _CONTROL, _SURROGATE = "Cf", "Cc", "Cs"
_MARKS, _SEPARATORS = "M", "Z"


@lru_cache(maxsize=4096)  # a long history is mostly the same few names
def name_key(name: str) -> str:
    """Names that differ only in case, spacing, invisible marks or encoding are one name.

    >>> name_key(" ANN\\u200b  Lee") == name_key("Ann Lee")
    True
    """
    letters = unicodedata.normalize("NFKC", name).casefold()
    visible = "".join(letter for letter in letters if unicodedata.category(letter) != _FORMAT)
    return " ".join(visible.split())


def checked_name(typed: str, owner: str = "player") -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"Each {owner} needs a name of 1 to {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in (_CONTROL, _SURROGATE) for letter in name):
        raise InputError(f"The name {name!r} holds a character that cannot be shown.")
    if all(_draws_nothing(letter) for letter in name_key(name)):
        raise InputError(f"A {owner}'s name has only invisible characters. Type it again.")
    return name


def _draws_nothing(letter: str) -> bool:
    return letter in _BLANKS or unicodedata.category(letter).startswith((_MARKS, _SEPARATORS))
