# The extension that python/binding/module.cpp defines. It is private.
from collections.abc import Callable, Mapping, Sequence

version: str

class Parameter:
    name: str
    keyword: str
    help: str
    usual: str
    choices: list[str]
    type: str

class Game: ...
class Match: ...

class Term:
    def __init__(self, text: str, game: Game | None, positions: Sequence[str], /) -> None: ...

class Answer:
    output: bytes
    json: str
    notes: list[str]
    game: Game
    match: Match

def function_games(rules: object, name: str, key: str, length: int, pruned: bool, proof_numbers: bool, /) -> tuple[Game, Game]: ...
def parameters(call: str, /) -> list[Parameter]: ...
def limit_parameters() -> list[Parameter]: ...
def perform(
    call: str,
    words: Mapping[str, Sequence[str | bytes]],
    sum: Sequence[Term] | None,
    match: Match | None,
    progress: Callable[[str, int, int, float], object] | None,
    /,
) -> Answer: ...
def nimber(operation: str, a: str, b: str, /) -> int: ...
def write_file(path: bytes, data: bytes, inputs: list[bytes], /) -> None: ...
