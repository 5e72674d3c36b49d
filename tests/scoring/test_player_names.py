"""Which typed names are asked about."""

import pytest

from scoring.names import NameQuestion, are_alike, name_questions

ALIKE = (
    "anne/Anne, anne/Ann, Zoe/Zoë, Mary-Ann/Maryann, Mark/Marc, Jhon/John, Jon/John, Ann/Ann Lee,"
    " Ann L./Ann Lee, Anne/Ann Lee, Lee Ann/Ann Lee, Ann Smith/Ann Smyth, O'Neil/ONeil,"
    " Søren/Soren, Наташа/Наташка, 🦊/🦊"
)
UNLIKE = (
    "Ann/Dan, Tim/Tom, Al/Ali, Ann/Annabel, Ann B/Ann C, Ann Lee/Ann Day, Ann Lee/Bob Lee,"
    " Player 1/Player 2, Player 1/Player 12, Team1/Team2, Mark/Kram, 李明/李娜, 🦊/🐻, /Ann"
)


@pytest.mark.parametrize(("pairs", "expected"), [(ALIKE, True), (UNLIKE, False)])
def test_likeness(pairs, expected):
    for one, other in (pair.split("/") for pair in pairs.split(", ")):
        assert are_alike(one, other) is are_alike(other, one) is expected, (one, other)


def test_only_a_name_that_is_not_spelt_as_a_known_one_is_asked_about():
    known = ["Ann", "Zoë", "Anne"]
    assert name_questions([" Anne ", "Zoe\u0308", "Bob"], known) == []
    assert name_questions(["Bob", "anne"], known) == [
        NameQuestion(1, "anne", ("Anne", "Ann"), False)
    ]
    assert name_questions(["Anna"], known) == [NameQuestion(0, "Anna", ("Ann", "Anne"), True)]


def test_a_name_cannot_mean_someone_who_is_there_already():
    assert name_questions(["Ann", "Anne"], ["Ann"]) == []
    assert name_questions(["Anne"], ["Ann"], beside=["ANN"]) == []
    assert name_questions(["ann", "Ann"], ["Ann"]) == []  # the game's own refusal says more
