"""The prompt on the screen: its keys, its history and its bar."""

from contextlib import closing, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.renderer import CPR_Support
from prompt_toolkit.styles import Style

from cli import terminal
from cli.layout import wrap
from cli.menu import PATHS, form_for
from cli.table.completer import LiveCompleter, hint
from cli.table.lookout import Lookout, scene_of
from cli.table.sitting import Sitting
from ledger.wording import counted

_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse", "scene": "reverse"})


class _History(FileHistory):
    """A line that cannot be kept is still carried out."""

    def store_string(self, string: str) -> None:
        if "://" not in string:  # A database's address may hold a password.
            with suppress(OSError, UnicodeError):
                super().store_string(string)

    def load_history_strings(self) -> list[str]:
        try:
            return list(super().load_history_strings())
        except OSError:
            return []


def converse(sitting: Sitting) -> None:
    """Take lines until the gamemaster leaves."""
    scene = sitting.look(scene_of)
    for words in PATHS:  # Load every command now, so that no line waits for one.
        form_for(words)
    file = sitting.store.cache_file("history.txt")
    prompt: PromptSession[str] = PromptSession(
        lambda: _message(prompt, lookout),
        history=_History(file) if file else None,
        completer=LiveCompleter(sitting),
        key_bindings=_keys(),
        bottom_toolbar=lambda: _bar(prompt, lookout),
        reserve_space_for_menu=6,
        style=_STYLE,
    )
    prompt.app.renderer.cpr_not_supported_callback = None  # `_message` copes, so do not warn.
    lookout = Lookout(sitting.location, scene, prompt.app.invalidate)
    terminal.show([f"At the table: {sitting.store.where}. `help` lists the commands."])
    with terminal.ctrl_c(stops=False), closing(lookout):
        lookout.start()
        while not sitting.over:
            try:
                _take_all(sitting, _next_text(prompt))
            except KeyboardInterrupt:
                terminal.show(["Line cleared. `quit` or Ctrl-D leaves."])
            except EOFError:
                break


def _next_text(prompt: PromptSession[str]) -> str:
    try:
        return prompt.prompt(handle_sigint=False)
    finally:
        # A terminal that has not said by now where its cursor is would cost a second a line.
        renderer = prompt.app.renderer
        if renderer.cpr_support == CPR_Support.UNKNOWN:
            renderer.cpr_support = CPR_Support.NOT_SUPPORTED


def _take_all(sitting: Sitting, text: str) -> None:
    """Take pasted lines in turn. Those after a failure may depend on it, so they wait."""
    lines = [line for line in text.split("\n") if line.strip()]
    while lines and not sitting.over:
        if not sitting.take(lines.pop(0)) and lines:
            terminal.show([f"{counted(len(lines), 'line')} not tried:", *lines])
            return


def _bar(prompt: PromptSession[str], lookout: Lookout) -> StyleAndTextTuples:
    width = prompt.output.get_size().columns
    advice, *more = wrap(hint(prompt.default_buffer.document.current_line_before_cursor), width - 5)
    return [
        ("", f" {advice}{'...' if more else ''}\n"),
        _scene(prompt, lookout),
    ]


def _message(prompt: PromptSession[str], lookout: Lookout) -> StyleAndTextTuples:
    """A terminal that cannot say where its cursor is gets the bar above the line, not below."""
    renderer = prompt.app.renderer
    has_bar = renderer.cpr_support == CPR_Support.SUPPORTED or renderer.height_is_known
    above: StyleAndTextTuples = [_scene(prompt, lookout), ("", "\n")]
    return [*([] if has_bar or prompt.app.is_done else above), ("class:prompt", "> ")]


def _scene(prompt: PromptSession[str], lookout: Lookout) -> tuple[str, str]:
    width = prompt.output.get_size().columns
    return "class:scene", f" {lookout.scene.bar(lookout.flags, width - 1)} "


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("tab")
    def _(event: KeyPressEvent) -> None:
        """Finish the word if only one fits, and otherwise go through those that do."""
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_next()
            return
        asked = CompleteEvent(completion_requested=True)
        found = list(buffer.completer.get_completions(buffer.document, asked))
        if len(found) == 1:
            buffer.apply_completion(found[0])
            goes_on = found[0].text.count('"') % 2 or found[0].text.rstrip('"').endswith("/")
            buffer.insert_text("" if goes_on else " ")
        elif found:
            buffer.complete_state = CompletionState(buffer.document, found)
            buffer.complete_next()

    return keys
