"""Chooses what confines a class. No copy runs unconfined unless the teacher says so."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial

from pions._sandbox import wasm_files
from pions._sandbox.host import SandboxError
from pions._sandbox.launchers import WasmLauncher
from pions._sandbox.sandbox import Sandbox
from pions._text.french import listed

AUTO, SYSTEM, WASM, NONE = CHOICES = ("auto", "systeme", "wasm", "aucun")
_VARIABLE = "PIONS_ISOLEMENT"
_NO_SYSTEM = "Ce système ne sait pas isoler un programme."
_REMEDY = (
    "Pour les isoler, ouvrez bureau_pions.py dans le kit de la classe, qui installe pions-wasm ; "
    "ou installez ce fichier du kit avec pip."
)


class NotConfined(ValueError):
    def __init__(self, cause: str, remedy: str = _REMEDY) -> None:
        self.explanation = (
            "Aucune copie n'a été exécutée : sans isolement, le programme d'un élève pourrait lire "
            f"ou modifier vos fichiers, notes comprises. {cause}\n{remedy}"
        )
        super().__init__(
            f"{self.explanation}\nSi vous faites confiance à ces copies, ajoutez --isolement aucun."
        )


def chosen(written: str = AUTO) -> str:
    choice = (os.environ.get(_VARIABLE) or AUTO) if written == AUTO else written
    if choice not in CHOICES:
        raise ValueError(f"L'isolement doit être {listed(CHOICES, 'ou')}, et non « {choice} ».")
    return choice


def sandbox_for(choice: str, preparing: Callable[[], None] = lambda: None) -> Sandbox:
    """`preparing` is called often during a long first start. Raises `NotConfined`."""
    if choice == NONE:
        return Sandbox(is_restricted=False)
    if choice != WASM and sys.platform == "linux" and (own := _if_whole(Sandbox())):
        return own
    if choice == SYSTEM:
        raise NotConfined(_NO_SYSTEM, "Essayez sans l'option --isolement.")
    try:
        launcher = partial(WasmLauncher, wasm_files.compiled(preparing))
        if wasm := _if_whole(Sandbox(launcher=launcher)):
            return wasm
        cause = "WebAssembly n'a pas tout refusé à un programme d'essai."
    except SandboxError as error:
        cause = str(error)
    raise NotConfined(cause if choice == WASM else f"{_NO_SYSTEM} {cause}")


def is_at_hand() -> bool:
    try:
        sandbox_for(AUTO).close()
    except NotConfined:
        return False
    return True


def _if_whole(sandbox: Sandbox) -> Sandbox | None:
    is_whole = False
    try:
        is_whole = not sandbox.protections.missing
    finally:
        if not is_whole:
            sandbox.close()
    return sandbox if is_whole else None
