from collections.abc import Iterator, Sequence
from typing import Any, Protocol, SupportsIndex, TypeVar, final, type_check_only

__all__ = [
    "COULEURS",
    "Regles",
    "__version__",
    "ciblesColonnes_ex",
    "ciblesLignes_ex",
    "note_reached",
    "plateau_ex",
    "positionnement",
    "random_combinaison",
    "take_reached",
    "teste_solution",
    "victoire",
]

_Item_co = TypeVar("_Item_co", covariant=True)

@type_check_only
class _Indexed(Protocol[_Item_co]):
    """A `Sequence`, or a numpy array, which is not registered as one."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> _Item_co: ...
    def __iter__(self) -> Iterator[_Item_co]: ...

__version__: str
COULEURS: list[str]
plateau_ex: list[list[int]]
ciblesLignes_ex: list[int]
ciblesColonnes_ex: list[int]

def random_combinaison(
    couleurs: _Indexed[Any] | int = ...,
    longueur: int = 4,
    *,
    doublons: bool = False,
    vides: bool = False,
    graine: int | None = None,
) -> list[Any]: ...
def victoire(secret: _Indexed[Any], proposition: _Indexed[Any]) -> bool: ...
def positionnement(secret: _Indexed[Any], proposition: _Indexed[Any]) -> tuple[int, int]: ...
def teste_solution(
    plateau: _Indexed[_Indexed[SupportsIndex]],
    ciblesLignes: _Indexed[SupportsIndex],
    ciblesColonnes: _Indexed[SupportsIndex],
) -> bool: ...
def note_reached(name: str) -> None: ...
def take_reached(name: str) -> bool: ...

@final
class Regles:
    def __new__(
        cls,
        couleurs: Sequence[Any] | int = ...,
        longueur: int = 4,
        *,
        doublons: bool = False,
        vides: bool = False,
        coups: int = 10,
    ) -> Regles: ...
    @property
    def couleurs(self) -> list[Any]: ...
    @property
    def longueur(self) -> int: ...
    @property
    def doublons(self) -> bool: ...
    @property
    def vides(self) -> bool: ...
    @property
    def coups(self) -> int: ...
    @property
    def nombre_codes(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
