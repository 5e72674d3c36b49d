"""The names that people give to players and tables."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from scoring.errors import InputError

MAX_NAME_LENGTH = 60
MAX_LIKE_NAMES = 4  # that one question offers
# Shorter names are a letter apart without a slip: Al and Ali, Tim and Tom.
FEWEST_LETTERS_TO_LENGTHEN, FEWEST_LETTERS_TO_MISSPELL = 3, 4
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


@dataclass(frozen=True)
class NameQuestion:
    """A typed name that may be meant for someone who has played before."""

    index: int  # among the typed names
    name: str
    like: tuple[str, ...]  # the likeliest first
    may_be_new: bool  # if not, it is only another way to type the first of those


def name_questions(
    typed: Sequence[str], known: Sequence[str], beside: Iterable[str] = ()
) -> list[NameQuestion]:
    """Of the names that are not spelt as one of `known`, but are like some.

    No name can mean someone who is typed as well, or who is `beside` them already.

    >>> name_questions(["anne", "Bob"], ["Ann", "Bob", "Anne"])
    [NameQuestion(index=0, name='anne', like=('Anne', 'Ann'), may_be_new=False)]
    """
    spellings = {name_key(name): name for name in known}
    keys = [name_key(name) for name in (*typed, *beside)]
    questions = []
    for index, name in enumerate(typed):
        key, others = keys[index], {*keys[:index], *keys[index + 1 :]}
        same = spellings.get(key)
        if key in others or same == unicodedata.normalize("NFC", name).strip():
            continue
        like = [one for one in known if name_key(one) not in others and are_alike(name, one)]
        like.sort(key=lambda one: one != same)
        if like:
            questions.append(NameQuestion(index, name, tuple(like[:MAX_LIKE_NAMES]), same is None))
    return questions


def are_alike(one: str, other: str) -> bool:
    """Whether they may be one person's: but for accents, a slip, or a part that is left off.

    >>> [are_alike("Ann Lee", name) for name in ("Anne Lee", "Ann L.", "Lee, Ann", "Ann Day")]
    [True, True, True, False]
    """
    words, other_words = _plain_words(one), _plain_words(other)
    if not (words and other_words):
        return name_key(one) == name_key(other)
    if "".join(words) == "".join(other_words) or sorted(words) == sorted(other_words):
        return True
    if not _is_a_slip_apart(words[0], other_words[0]):
        return False
    return all(map(_may_be_one_surname, words[1:], other_words[1:]))


@lru_cache(maxsize=4096)
def _plain_words(name: str) -> tuple[str, ...]:
    """Without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    bare = (letter for letter in letters if not unicodedata.combining(letter))
    return tuple("".join(letter if letter.isalnum() else " " for letter in bare).split())


def _may_be_one_surname(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return _is_a_slip_apart(one, other) or (shorter.isalpha() and longer.startswith(shorter))


def _is_a_slip_apart(one: str, other: str) -> bool:
    """At most a letter added, changed, or swapped with the next. A number is never a slip."""
    if one == other:
        return True
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < FEWEST_LETTERS_TO_LENGTHEN or not (one + other).isalpha():
        return False
    at = next((at for at, letter in enumerate(shorter) if letter != longer[at]), len(shorter))
    if len(shorter) < len(longer):
        return shorter[at:] == longer[at + 1 :]
    if shorter[at + 1 :] == longer[at + 1 :]:
        return len(shorter) >= FEWEST_LETTERS_TO_MISSPELL
    is_swap = shorter[at : at + 2] == longer[at : at + 2][::-1]
    return is_swap and shorter[at + 2 :] == longer[at + 2 :]
