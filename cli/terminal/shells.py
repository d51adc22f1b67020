"""`completion`: Tab in bash, zsh and fish. Each hands over the line, and is given words back."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from cli.app.general.text import harmless
from cli.app.syntax.completion import Suggestion, suggest
from cli.app.syntax.menu import TERMINAL_MENU, Invocation
from cli.app.syntax.names import Name, live_names
from cli.terminal.session import COMPLETING, Session, TerminalTool
from ledger.base.errors import BrickledgerError
from ledger.base.forms import argument, form

# When there is nothing to suggest, each shell falls back on file names.
_SCRIPTS = {
    "bash": f"""\
_brickledger() {{
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <({COMPLETING}=bash "$1" "${{COMP_LINE:0:COMP_POINT}}" "$2" 2>/dev/null)
}}
complete -o default -F _brickledger brickledger""",
    "zsh": f"""\
_brickledger() {{
    local -a found
    found=(${{(f)"$({COMPLETING}=zsh ${{~words[1]}} "${{words[1,CURRENT]}}" 2>/dev/null)"}})
    if (( $#found )); then compadd -M 'm:{{[:lower:][:upper:]}}={{[:upper:][:lower:]}}' -a found; else _files; fi
}}
(( $+functions[compdef] )) || {{ autoload -Uz compinit && compinit; }}
compdef _brickledger brickledger""",
    "fish": f"""\
function __brickledger
    set -l found (env {COMPLETING}=fish brickledger (commandline -cp) 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete --command brickledger --no-files --arguments '(__brickledger)'""",
}
_CAMPAIGN_FLAGS = ("-C", "--campaign")


@form("completion", example="completion bash")
class Completion(TerminalTool):
    """Print the script that makes Tab complete commands and names in your shell.

    In ~/.bashrc, put: eval "$(brickledger completion bash)"

    In ~/.zshrc, put: eval "$(brickledger completion zsh)"

    In ~/.config/fish/config.fish, put: brickledger completion fish | source
    """

    shell: str = argument("Your shell.", choices=tuple(_SCRIPTS))

    def use(self, session: Session, call: Invocation) -> None:
        print(_SCRIPTS[self.shell])


def complete(session: Session, shell: str, line: str = "", replaced: str = "") -> None:
    """Print what the last word of a line may become. Bash also says which part it will replace."""
    words, partial, quote = _split(line)
    for it in _suggestions(session, words[1:], partial):
        if shell == "bash":
            print(_for_bash(it.word, partial, replaced, quote))
        else:
            print(f"{it.word}\t{harmless(it.meaning)}" if shell == "fish" else it.word)


def _suggestions(session: Session, words: list[str], partial: str) -> Iterator[Suggestion]:
    def names(sorts: tuple[str, ...]) -> list[Name]:
        try:
            return session.store.look(lambda state: live_names(state, sorts))
        except BrickledgerError:
            return []

    if words[1:] and words[0] in _CAMPAIGN_FLAGS:
        session.go_to(words[1])
        words = words[2:]
    if not words and partial.startswith("-"):
        flags = (*_CAMPAIGN_FLAGS, "--help", "--version")
        yield from (Suggestion(flag) for flag in flags if flag.startswith(partial))
    yield from (
        it for it in suggest(words, partial, names, TERMINAL_MENU) if harmless(it.word) == it.word
    )


def _split(line: str) -> tuple[list[str], str, str]:
    """Give a shell line's whole words, the partial one at its end, and any quote left open."""
    for quote in ("", '"', "'"):
        with suppress(ValueError):
            *words, partial = shlex.split(f"{line}\0{quote}")
            return words, partial.removesuffix("\0"), quote
    return [], "", ""


def _for_bash(word: str, partial: str, replaced: str, quote: str) -> str:
    """Bash inserts a word as it is given, and takes one to start after any `:` or `=`."""
    word = word[max(len(partial) - len(replaced if quote else _split(replaced)[1]), 0) :]
    if quote == "'":
        return word.replace("'", "'\\''")
    if quote:
        return re.sub(r'[$`"\\]', r"\\\g<0>", word).replace("!", '"\\!"')
    return re.sub(r"[^\w,.:=+/\x80-\U0010ffff-]", r"\\\g<0>", word)
