def test_it_saves_its_picture_in_the_scorers_own_folder(cli, home):
    assert str(home / "demo-scored.jpg") in cli("demo").out
    assert (home / "demo-scored.jpg").is_file()
