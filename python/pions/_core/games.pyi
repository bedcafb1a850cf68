from typing import Any

__all__ = ["read_entry_rules", "read_reminder"]

def read_entry_rules(
    couleurs: object, longueur: object, doublons: object, vides: object
) -> tuple[tuple[Any, ...], int, bool, bool]: ...
def read_reminder(
    saisis: object, couleurs: object, longueur: object
) -> tuple[list[Any], list[Any], int]: ...
