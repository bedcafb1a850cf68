import os

from hypothesis import HealthCheck, settings

from pions._sandbox.isolation import is_at_hand

# Seeded, and indifferent to a busy machine.
settings.register_profile(
    "pions",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("pions")

# The tests run only copies written for the project.
if "PIONS_ISOLEMENT" not in os.environ:
    os.environ["PIONS_ISOLEMENT"] = "auto" if is_at_hand() else "aucun"
