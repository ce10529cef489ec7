"""The search with no time limit, its best board, and the ways in which it ends."""

import re
from pathlib import Path

import pytest
from editor import at, span, until
from levels import CORRIDOR, TWO_WAYS, scrambled
from lsprotocol import types

TANGLE = (
    Path(__file__).parents[1] / "editors/fixtures/undecided/tangle.sok"
).read_text()
BOARD_LINE = 5
UNDECIDED = "Undecided: the search reached the node limit"
# Each box can reach a goal, so it takes a search to see that one blocks the other.
BLOCKED = "########\n#@$ $..#\n########\n"


async def keep_searching(editor, text=TANGLE, name="a.sok"):
    uri = editor.open(text, name)
    await editor.choose(uri, "Keep searching", BOARD_LINE if text == TANGLE else 0)
    return uri


async def view(editor, uri, level=1):
    return await editor.request("puzzle-ls/view", {"uri": uri, "level": level})


async def reports(editor):
    """The token of the long search's progress report, and its messages."""
    every = editor.client.progress_reports
    token = await until(
        lambda: next((it for it in every if "searching" in it and every[it]), None)
    )
    return token, every[token]


async def test_the_best_board_is_reported_and_can_be_played_after_a_stop(start):
    editor = await start(nodeLimit=1, preview=True)
    uri = await keep_searching(editor)
    await editor.lenses_become(uri, "Searching for ", "Stop searching", "Best board: ")
    _, sent = await reports(editor)
    await until(lambda: "at best" in sent[-1].message)
    assert (sent[0].title, sent[0].cancellable) == ("Searching", True)
    progress = r"Tangle, \d+:\d\d, at best \d+ of 200 boxes on goals"
    assert re.fullmatch(progress, sent[-1].message)
    running = await view(editor, uri)
    assert (running["status"], running["longSearch"]) == ("solving", "running")

    await editor.choose(uri, "Stop searching", BOARD_LINE)
    said = await editor.told("Tangle: Stopped after ")
    await until(lambda: sent[-1].kind == "end")
    await editor.lenses_become(uri, "Undecided: no solution", "Keep searching", "Best")
    stopped = await view(editor, uri)
    best = stopped["bestBoard"]
    played = await editor.request(
        "puzzle-ls/play", {"uri": uri, "level": 1, "moves": best["moves"]}
    )
    rows = played["board"]["rows"]
    on_goals = "".join(rows).count("*")
    assert best["label"] == f"Best board: {on_goals} of 200 boxes on goals"
    assert best["label"] in said and on_goals > TANGLE.count("*")
    assert (played["solved"], stopped["solutions"]) == (False, [])

    hover = (await editor.ask("hover", uri, position=at(BOARD_LINE)))["contents"]
    for part in ["Keep searching", "not a solution", "\n".join(rows)]:
        assert part in hover["value"]
    await editor.choose(uri, "Show the best board", BOARD_LINE)
    await editor.told("may be a dead end")
    assert editor.versions[uri] == 1


@pytest.mark.parametrize(
    ("text", "name"), [(TWO_WAYS, "a.sok"), (scrambled(5), "a.tiles")]
)
async def test_a_solution_is_inserted_even_if_the_settings_want_the_optimum(
    start, text, name
):
    editor = await start(timeLimit=1e-9, effort="optimal")
    uri = await keep_searching(editor, text, name)
    await editor.told("Inserted 1 solution")
    assert "Solution" in editor.texts[uri]
    await editor.lenses_become(uri, "Solved in")


async def test_a_proof_ends_it(start):
    editor = await start(backgroundSolving=False)
    uri = editor.open(BLOCKED)
    assert await editor.lenses(uri) == ["Undecided: not searched"]
    await editor.run("keepSearching", {"uri": uri})
    await editor.told("Level 1: Unsolvable: ")
    await editor.lenses_become(uri, "Unsolvable")


async def test_other_levels_are_edited_and_solved_meanwhile_on_one_thread(start):
    editor = await start(backgroundSolving=False, threads=1)
    uri = editor.open(TANGLE)
    await editor.run("keepSearching", {"uri": uri})
    editor.type(uri, span(3, 0, 0), f"{CORRIDOR}\nA ")
    await editor.run("solve", {"uri": uri, "level": 1})
    await editor.told("Inserted 1 solution")
    assert (await view(editor, uri, 2))["longSearch"] == "running"

    other = editor.open(TWO_WAYS, "b.sok")
    await editor.run("keepSearching", {"uri": other})
    await editor.told("A Tangle is still being searched")
    await editor.choose(other, "Stop searching A Tangle")
    await editor.told("A Tangle: Stopped")


async def test_editing_the_board_or_closing_the_file_ends_it(start):
    editor = await start(nodeLimit=1)
    uri = await keep_searching(editor)
    editor.type(uri, span(BOARD_LINE + 1, 0, 1), " ")
    await editor.told("Searching stopped, since the level has changed.")
    editor.type(uri, span(BOARD_LINE + 1, 0, 1), "#")
    await editor.choose(uri, "Keep searching", BOARD_LINE)
    editor.close(uri)
    await editor.told("Searching stopped, since a.sok was closed.")
    await editor.run("stopSearching")
    await editor.told("No search without a time limit is running.")


async def test_its_progress_report_and_the_cancel_command_both_stop_it(start):
    editor = await start(nodeLimit=1)
    uri = await keep_searching(editor)
    token, _ = await reports(editor)
    editor.notify(types.WINDOW_WORK_DONE_PROGRESS_CANCEL, {"token": token})
    await editor.told("Stopped after")
    await editor.choose(uri, "Keep searching", BOARD_LINE)
    await editor.run("cancel")
    await editor.told("Stopped after")


async def test_a_click_on_another_levels_solving_lens_spares_it(start):
    editor = await start(effort="optimal", timeLimit=3600, backgroundSolving=False)
    uri, other = editor.open(TANGLE), editor.open(scrambled(8), "a.tiles")
    await editor.run("keepSearching", {"uri": uri})
    await editor.run("solve", {"uri": other})
    await editor.lenses_become(other, "Solving…")
    (lens,) = await editor.ask("codeLens", other)
    await editor.run("cancel", *lens["command"]["arguments"])
    await editor.told("Solving cancelled.")
    assert (await view(editor, uri))["longSearch"] == "running"


async def test_an_undecided_message_names_the_action_or_has_it_as_a_button(start):
    editor = await start(nodeLimit=1)
    await editor.run("solve", {"uri": editor.open(TWO_WAYS)})
    assert "'Keep searching'" in await editor.told(UNDECIDED)
    assert editor.questions == []

    editor = await start(nodeLimit=1, messageButtons=True)
    editor.answer = "Keep searching"
    await editor.run("solve", {"uri": editor.open(TWO_WAYS)})
    await editor.told("Inserted 1 solution")
    assert UNDECIDED in editor.questions[0]
