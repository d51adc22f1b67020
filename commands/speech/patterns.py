"""The little language in which a form declares its sayings.

    word            that word                       PAY        a verb, in any tense: "has just paid"
    (a | b c)       one of these                    [a]        perhaps this
    {a ; b}         any of these, in any order      $WAS       one of the phrases below
    <giver>         a field, said as its type is    <gets:price>  a field, said in another way
    <gives@a>       goods that are a's              <tall=yes>    a field's value, with no word for it
    ,               a pause, such as a comma

A role that starts with _ is no field, and is for the form's `heard` to make sense of.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

PHRASES = {
    "HIS": "(his | her | their | its | my | our) [own]",
    "SELF": "(himself | herself | themselves | themself | itself | myself)",
    "WAS": "(was | were | is | are | am | got | gets | [just] (has | have | 's | 've) [just] been) [just]",
    "CALLED": "(called | named)",
    "FROM": "([made] from | with | using | [made] out of | [made] of | and USE)",
    "ROLLED": "([and | but] [he | she | they | i] (ROLL | THROW | GET) [a roll of] | "
    "[with] [a | the] (roll | rolls | die | dice) [of | was | were])",
    "WITH_GEAR": "[and] (with | using) ($HIS | a | the) (tool | pickaxe | ladder)",
    "EACH": "[(each | apiece | a piece) <_each=yes>]",
    "FIGHT": "[the | this | that] (fight | battle)",
    "LOAN": "(loan | debt | loans | debts)",
}


class Literal(NamedTuple):
    word: str


class Verb(NamedTuple):
    verb: str


class Slot(NamedTuple):
    role: str
    type: str | None = None
    owner: str | None = None
    value: str | None = None


class Phrase(NamedTuple):
    parts: tuple["Pattern", ...]


class Either(NamedTuple):
    options: tuple["Pattern", ...]


class AnyOrder(NamedTuple):
    parts: tuple["Pattern", ...]


Pattern = Literal | Verb | Slot | Phrase | Either | AnyOrder

_PIECE = re.compile(r"<[^>]+>|[][(){}|;]|[^\s\][(){}|;<]+")
_SLOT = re.compile(r"<(\w+)(?::([\w,]+))?(?:@(\w+))?(?:=(.+))?>")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


@cache
def compiled(saying: str) -> Pattern:
    return _group(iter([*_PIECE.findall(saying), ")"]), "(")


def _group(pieces: Iterator[str], opener: str) -> Pattern:
    runs: list[list[Pattern]] = [[]]
    while (piece := next(pieces)) != _CLOSERS[opener]:
        if piece == (";" if opener == "{" else "|"):
            runs.append([])
        else:
            runs[-1].append(_group(pieces, piece) if piece in _CLOSERS else _single(piece))
    parts = tuple(Phrase(tuple(it)) for it in runs)
    if opener == "{":
        return AnyOrder(parts)
    return Either((*parts, Phrase(())) if opener == "[" else parts)


def _single(piece: str) -> Pattern:
    if slot := _SLOT.fullmatch(piece):
        return Slot(*slot.groups())
    if piece[1:] in PHRASES and piece[0] == "$":
        return compiled(PHRASES[piece[1:]])
    if not re.fullmatch(r"[\w'%]+|,", piece):
        raise ValueError(f"{piece} is out of place in a saying")
    return Verb(piece.lower()) if piece.isupper() else Literal(piece)


def leaves(pattern: Pattern) -> Iterator[Literal | Verb | Slot]:
    if isinstance(pattern, Literal | Verb | Slot):
        yield pattern
    else:
        yield from (leaf for part in pattern[0] for leaf in leaves(part))
