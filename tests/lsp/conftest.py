"""Fixtures: `start` and `editor` drive the server through pytest-lsp, `wire` through bare pipes."""

import pytest
from editor import Editor
from pytest_lsp import client_capabilities
from wire import Wire


@pytest.fixture
async def start(tmp_path):
    started = []

    async def start(capabilities=None, **options):
        editor = Editor(tmp_path.resolve())
        started.append(editor)
        await editor.start(
            capabilities or client_capabilities("visual-studio-code"), options
        )
        return editor

    yield start
    for editor in started:
        await editor.stop()
        assert editor.client.error is None


@pytest.fixture
async def editor(start):
    return await start()


@pytest.fixture
def make_wire(tmp_path):
    started = []

    def make_wire(**spawning):
        started.append(Wire(tmp_path.resolve(), **spawning))
        return started[-1]

    yield make_wire
    for wire in started:
        wire.process.kill()
        wire.process.wait()


@pytest.fixture
def wire(make_wire):
    return make_wire()
