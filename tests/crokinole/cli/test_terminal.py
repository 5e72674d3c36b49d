import pytest

from crokinole.cli.terminal import out, print_columns, say, table, warn

PRINTERS = {
    "say": say,
    "warn": warn,
    "table": lambda text: out.print(table([text], [[text]])),
    "columns": lambda text: print_columns([text], [[text]]),
}


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[2Jb", "a?[2Jb"),
        ("a\x9b2Jb", "a?2Jb"),
        ("a\nb", "a?b"),
        ("[red]Zo\u00eb :smile:", "[red]Zo\u00eb :smile:"),
    ],
)
def test_a_users_text_is_neither_a_command_to_the_terminal_nor_markup(printer, text, shown, capsys):
    PRINTERS[printer](text)
    printed = "".join(capsys.readouterr())
    assert shown in printed
    assert "\x1b" not in printed


def test_columns_line_up_with_wide_characters(capsys):
    print_columns(["who", "n"], [["\u56fe\u56fe", 1]])
    assert capsys.readouterr().out == "who    n\n\u56fe\u56fe   1\n"
