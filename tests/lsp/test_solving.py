"""Diagnostics while typing, background solving, and the commands that insert solutions."""

import pytest
from editor import at, span, until
from levels import (
    CORNERED,
    CORRIDOR,
    ENDLESS,
    OPEN_WALL,
    ROOM,
    SLC,
    TEXTBOOK,
    TWO_WAYS,
    scrambled,
)
from lsprotocol import types
from pytest_lsp import client_capabilities


async def test_a_diagnostic_follows_the_typing(editor):
    uri = editor.open(CORNERED)
    found = await editor.diagnostic(uri, "dead-square")
    assert (found["range"], found["source"]) == (span(1, 1, 2), "puzzle-ls")
    editor.type(uri, span(1, 1, 3), " $")
    await editor.clean(uri)


async def test_the_diagnostics_of_an_unchanged_level_move_with_it(editor):
    uri = editor.open(f"{CORRIDOR}\n{CORNERED}")
    assert (await editor.diagnostic(uri, "dead-square"))["range"] == span(5, 1, 2)
    editor.type(uri, span(0, 0, 0), "😀 é\n\n")

    async def moved():
        return (await editor.diagnostic(uri, "dead-square"))["range"] == span(7, 1, 2)

    await until(moved)


async def test_columns_count_utf16_units(editor):
    uri = editor.open(f"{CORRIDOR}Title: 😀a\n")
    editor.type(uri, span(3, 9, 10), "b")
    assert [symbol["name"] for symbol in await editor.ask("documentSymbol", uri)] == [
        "😀b"
    ]


async def test_each_level_has_a_lens_above_its_board(editor):
    uri = editor.open(f"{CORRIDOR}\n{CORNERED}\n{OPEN_WALL}")
    await editor.lenses_become(
        uri,
        "Solved in 3/2 (fewest moves",
        "Unsolvable (dead-square)",
        "Not playable (open-wall)",
    )
    lenses = await editor.ask("codeLens", uri)
    assert [lens["range"]["start"]["line"] for lens in lenses] == [0, 4, 9]


@pytest.mark.parametrize("client", ["visual-studio-code", "neovim", "emacs", "minimal"])
async def test_a_solution_is_inserted_once_with_the_files_line_ends(start, client):
    minimal = types.ClientCapabilities()
    editor = await start(
        minimal if client == "minimal" else client_capabilities(client)
    )
    uri = editor.open(CORRIDOR.replace("\n", "\r\n"))
    await editor.choose(uri, "Insert solution")
    await until(lambda: editor.versions[uri] > 1)
    text = editor.texts[uri]
    assert "\r\nrRR\r\n" in text and "\n" not in text.replace("\r\n", "")
    assert not [
        a for a in await editor.actions(uri) if a["title"].startswith("Insert solution")
    ]
    await editor.run("solve", {"uri": uri, "position": at(0)})
    await editor.told("already as good")
    assert editor.texts[uri] == text


async def test_fewest_moves_and_fewest_pushes_are_both_offered(editor):
    uri = editor.open(TWO_WAYS)
    await editor.choose(uri, "Insert solution: 9/5 (fewest moves)")
    await editor.choose(uri, "Insert solution: 10/3 (fewest pushes)")
    assert editor.texts[uri].count("\nSolution") == 2


async def test_the_solve_command_inserts_and_says_so(start):
    editor = await start(backgroundSolving=False)
    uri = editor.open(TEXTBOOK, "a.tiles")
    assert await editor.lenses(uri) == ["Undecided: not searched"]
    await editor.choose(uri, "Solve this level")
    said = await editor.told("Inserted")
    assert said == "Level 1: Solved in 14 moves (fewest moves). Inserted 1 solution."
    assert "Solution 14" in editor.texts[uri]


async def test_a_command_without_an_argument_takes_the_level_last_touched(editor):
    uri = editor.open(f"{CORRIDOR}\n{ROOM}")
    await editor.ask("hover", uri, position=at(5))
    await editor.run("solve")
    assert (await editor.told("Inserted")).startswith("Level 2: Solved in 2/2")


async def test_solve_all_counts_every_outcome(editor):
    uri = editor.open(f"{CORRIDOR}\n{CORNERED}\n{OPEN_WALL}\n{ROOM}")
    await editor.run("solveAll", {"uri": uri, "position": at(0)})
    said = await editor.told("Solved 2")
    assert (
        said == "Solved 2 of 4 levels, 1 unsolvable, 1 invalid. Inserted 2 solutions."
    )
    assert editor.versions[uri] == 2


async def test_a_spent_budget_is_undecided_and_no_error(start):
    editor = await start(nodeLimit=1)
    uri = editor.open(TWO_WAYS)
    await editor.run("solve", {"uri": uri, "position": at(0)})
    await editor.told("Undecided: the search reached the node limit")
    assert (editor.codes(uri), editor.versions[uri]) == ([], 1)


async def test_a_solution_survives_an_edit_without_any_search(start):
    editor = await start(backgroundSolving=False)
    uri = editor.open(f"{ROOM}\nSolution\nRR\n")
    # A burst of changes is parsed once, so wait until the solution has been seen.
    await editor.lenses(uri)
    editor.type(uri, {"start": at(5), "end": at(8)}, "")
    editor.type(uri, span(1, 1, 2), "")
    await editor.lenses(uri)
    editor.type(uri, span(1, 1, 1), "#")
    assert await editor.lenses(uri) == ["Solved in 2/2"]


async def test_a_stored_solution_is_hinted_at_and_optimized(editor):
    uri = editor.open(f"{CORRIDOR}\nSolution\nrlrRR\n")
    assert (await editor.diagnostic(uri, "shorter-solution"))["severity"] == 4
    await editor.run("optimize", {"uri": uri, "position": at(0)})
    await editor.told("Inserted")
    assert "\nrRR\n" in editor.texts[uri] and "\nrlrRR\n" in editor.texts[uri]


async def test_optimizing_for_box_lines_stores_a_longer_solution(editor):
    level = "#######\n#    ##\n#   . #\n#   $ #\n#.  $@#\n#######\n"
    uri = editor.open(f"{level}\nSolution\nLUdLL\n")
    at_level = {"uri": uri, "position": at(0)}
    await editor.run("optimize", {**at_level, "objective": "box-lines"})
    await editor.told("2 box lines (fewest box lines). Inserted")
    assert "\nLLLrrU\n" in editor.texts[uri] and "\nLUdLL\n" in editor.texts[uri]


async def test_optimizing_joins_the_stored_solutions(start):
    # Too few nodes for anything but the join.
    editor = await start(nodeLimit=24)
    level = "12#|#10-#|#@$-.--$-.-#|#10-#|#10-#|#10*#|#10*#|12#\n"
    halves = "\nSolution\nRRurrrrDldRRdrU\n\nSolution\nurDldRRdrUrurRR\n"
    uri = editor.open(level + halves)
    await editor.run("optimize", {"uri": uri, "position": at(0)})
    await editor.told("Solved in 9/4")


async def test_a_repair_is_offered_and_makes_the_level_solvable(editor):
    uri = editor.open(CORNERED)
    action = await editor.choose(uri, "to make the level solvable")
    assert action["kind"] == "quickfix"
    await editor.lenses_become(uri, "Solved in")


async def test_progress_is_reported_until_a_cancel(start):
    editor = await start(**ENDLESS)
    uri = editor.open(scrambled(8), "a.tiles")
    await editor.run("solve", {"uri": uri, "position": at(0)})
    reports = await until(
        lambda: next(iter(editor.client.progress_reports.values()), None)
    )
    assert (reports[0].title, reports[0].message) == ("Solving", "Level 1")
    await editor.choose(uri, "Cancel solving")
    await editor.told("cancelled")
    await until(lambda: reports[-1].kind == "end")
    assert editor.versions[uri] == 1 and editor.lens_refreshes > 0


async def test_a_very_long_solution_is_inserted_only_on_request(start):
    editor = await start(effort="first", backgroundSolving=False, timeLimit=60)
    uri = editor.open(scrambled(20), "big.tiles")
    await editor.run("solve", {"uri": uri, "position": at(0)})
    assert "moves; at least " in await editor.told("Nothing was inserted")
    editor.answer = "Write to a file"
    await editor.choose(uri, "Save the solution")
    await editor.told("Written to big.level-1.")
    (written,) = editor.root.glob("*.txt")
    played = await editor.request(
        "puzzle-ls/play", {"uri": uri, "moves": written.read_text()}
    )
    assert played["solved"] and editor.versions[uri] == 1
    editor.answer = "Insert"
    await editor.choose(uri, "Save the solution")
    await editor.told("Inserted 1 solution")
    assert len(editor.questions) == 3


async def test_the_solution_of_an_slc_level_goes_in_a_file_beside_it(editor):
    uri = editor.open(SLC, "a.slc")
    await editor.choose(uri, "Write solution to a.sok")
    await editor.told("Written to a.sok")
    side_file = (editor.root / "a.sok").read_text()
    assert CORRIDOR in side_file and "\nrRR\n" in side_file and editor.texts[uri] == SLC
    await editor.run("solve", {"uri": uri, "position": at(4)})
    await editor.told("a.sok has nothing to gain")
    opened = editor.open(side_file)
    await editor.clean(opened)
