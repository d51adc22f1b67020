import pytest

from cli.terminal.output import console


@pytest.fixture
def answers(monkeypatch):
    """Answer questions in turn, and give the list of those asked. `...` is Ctrl-C."""
    waiting, asked = [], []

    def answer(question):
        asked.append(question)
        if (said := waiting.pop(0)) is ...:
            raise console.StoppedError("Nothing more was recorded.")
        return said

    monkeypatch.setattr(console, "is_interactive", lambda: True)
    monkeypatch.setattr(console, "answer", answer)
    yield lambda *said: waiting.extend(said) or asked
    assert not waiting
