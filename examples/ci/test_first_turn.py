def test_a_step_too_far_is_refused(boardside_table):
    table = boardside_table.load_dice(3, first=["red"], blue=["free"], orange=["free"])
    table.set_up("migration", players=2).press().do_chores().press()
    assert table.words == "Red Move 3 steps"

    table.move("penguin:red", "colony:red", "a5").wait(3)
    assert table.words.startswith("Too far! That was 4. You rolled 3")

    table.move("penguin:red", "a5", "a4")
    assert (table.awaits, table.picture.size) == ("press", (128, 64))
