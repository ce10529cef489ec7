"""The requests behind the editors' previews."""

import pytest
from editor import at, span, until
from levels import CORNERED, CORRIDOR, OPEN_WALL, ROOM, TEXTBOOK
from pygls.exceptions import JsonRpcInvalidParams


async def ask(editor, method, uri, **params):
    return await editor.request(
        f"puzzle-ls/{method}", {"uri": uri, "position": at(0), **params}
    )


async def settled(editor, method, uri, **params):
    async def probe():
        answer = await ask(editor, method, uri, **params)
        return answer["status"] != "solving" and answer

    return await until(probe)


async def test_a_view_has_the_board_its_status_and_its_solutions(editor):
    uri = editor.open(f"{CORNERED}\n #######\n##@ $ .#\n########\n\nSolution\nrlrRR\n")
    dead = await ask(editor, "view", uri)
    assert (dead["status"], dead["blamed"], dead["levelCount"]) == (
        "unsolvable",
        [[1, 1]],
        2,
    )
    assert (
        dead["problems"][0]["code"] == "dead-square" and [2, 1] in dead["deadSquares"]
    )

    async def shortened():
        view = await ask(editor, "view", uri, level=2)
        return len(view["solutions"]) == 2 and view

    view = await until(shortened)
    assert view["board"] == {
        "width": 8,
        "height": 3,
        "rows": ["_#######", "##@ $ .#", "########"],
    }
    assert [solution["moves"] for solution in view["solutions"]] == ["rRR", "rlrRR"]
    assert await ask(editor, "view", uri, level=3) is None


async def test_a_half_drawn_level_is_shown_but_not_played(editor):
    uri = editor.open(OPEN_WALL)
    view = await ask(editor, "view", uri)
    assert (view["status"], view["playable"], view["blamed"]) == (
        "invalid",
        False,
        [[0, 3]],
    )
    with pytest.raises(JsonRpcInvalidParams):
        await ask(editor, "play", uri, moves="")


async def test_changes_are_announced_only_on_request(start):
    quiet, previewing = await start(), await start(preview=True)
    for editor in quiet, previewing:
        uri = editor.open(CORRIDOR)
        await editor.lenses_become(uri, "Solved")
    await until(lambda: uri in previewing.changed)
    assert not quiet.changed


async def test_moving_the_view_is_not_announced_as_a_change(start):
    editor = await start(preview=True, backgroundSolving=False)
    uri = editor.open("\n".join([CORRIDOR] * 50 + [CORRIDOR.replace("#\n", "##\n")]))
    await until(lambda: editor.changed)
    await ask(editor, "deadSquares", uri, range=span(200, 0, 1))
    await ask(editor, "view", uri, level=2)
    assert (await editor.diagnostic(uri, "stray-wall"))["range"]["start"]["line"] >= 200
    await ask(editor, "view", uri, level=1)
    assert editor.changed == [uri]


async def test_a_level_is_played_by_key_and_click(editor):
    uri = editor.open(ROOM)
    played = await ask(editor, "play", uri, moves="r", step="r")
    assert (played["moves"], played["pushCount"], played["solved"]) == ("RR", 2, True)
    assert played["board"]["rows"][2] == "#   @*#"
    blocked = await ask(editor, "play", uri, moves="u", step="u")
    assert (blocked["moves"], blocked["blocked"]) == (
        "u",
        "the player walks up into a wall",
    )
    dead = await ask(editor, "play", uri, moves="dr", click=[2, 3])
    assert (dead["moves"], dead["dead"]["cells"]) == ("drU", [[1, 3]])


async def test_following_the_hints_solves_either_kind(editor):
    for uri, moves in (
        (editor.open(ROOM), "urrdL"),
        (editor.open(TEXTBOOK, "b.tiles"), "U"),
    ):
        while (rest := await settled(editor, "continue", uri, moves=moves))["hint"]:
            assert rest["moves"].startswith(rest["hint"]["moves"])
            moves += rest["hint"]["moves"]
        assert (await ask(editor, "play", uri, moves=moves))["solved"]


async def test_there_is_no_way_on_from_a_dead_position(editor):
    rest = await ask(editor, "continue", editor.open(ROOM), moves="drU")
    assert (rest["status"], rest["moves"], rest["hint"]) == ("unsolvable", None, None)


async def test_painting_edits_the_text(editor):
    uri = editor.open(ROOM)
    for brush, cells in (
        ("wall", [[1, 1], [1, 2]]),
        ("player", [[3, 1]]),
        ("goal", [[2, 3]]),
    ):
        painted = await ask(editor, "paint", uri, brush=brush, cells=cells)
        assert painted["version"] == editor.versions[uri]
        editor.edit(uri, painted["edits"])
    assert editor.texts[uri] == "#######\n###   #\n#  * .#\n#@    #\n#######\n"
    with pytest.raises(JsonRpcInvalidParams):
        await ask(editor, "paint", uri, brush="wall", cells=[[10**9, 10**9]])


async def test_moves_are_saved_as_a_game_or_a_solution(editor):
    uri = editor.open(CORRIDOR)
    for moves, words in ("rR", "Saved the game."), ("rRR", "Saved the solution, 3/2."):
        saved = await ask(editor, "saveMoves", uri, moves=moves)
        assert saved["message"] == words
        editor.edit(uri, saved["edits"])
        assert f"\n{moves}\n" in editor.texts[uri]
    assert (await ask(editor, "saveMoves", uri, moves="rRR"))["edits"] == []


async def test_dead_squares_come_as_ranges_of_the_levels_asked_for(editor):
    uri = editor.open(f"{CORRIDOR}\n{ROOM}")
    shading = await ask(editor, "deadSquares", uri, range=span(6, 0, 1))
    assert shading == {
        "version": 1,
        "ranges": [span(5, 1, 6), span(6, 1, 2), span(7, 1, 6)],
    }
