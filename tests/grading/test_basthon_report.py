"""`verifier` under a stand-in for Basthon's kernel. scripts/check_wheels.py runs the real one."""

import sys
from types import SimpleNamespace

import pytest

import pions


@pytest.fixture
def kernel(monkeypatch):
    kernel = SimpleNamespace(inside_pyodide=True, cell=1, shown=[])
    kernel.execution_count = lambda: kernel.cell
    kernel.display = lambda bundle, raw: kernel.shown.append(bundle)
    monkeypatch.setitem(sys.modules, "basthon.kernel", kernel)
    return kernel


def always_true(plateau, ciblesLignes, ciblesColonnes):
    return True


def test_a_report_that_ends_its_cell_is_shown_once_as_html(kernel, capsys):
    report = pions.verifier(always_true, "teste_solution")
    (bundle,) = kernel.shown
    assert "always_true : faux</div>" in bundle["text/html"]
    assert bundle["text/plain"] == str(report)
    assert "faux" not in report._repr_html_()
    assert capsys.readouterr().out == ""


def test_a_report_asked_for_in_a_later_cell_is_shown_again(kernel):
    report = pions.verifier(always_true, "teste_solution")
    kernel.cell += 1
    assert report._repr_html_() == kernel.shown[0]["text/html"]


def test_a_report_that_was_not_shown_draws_itself(kernel):
    assert "faux" in pions.verifier(always_true, "teste_solution", afficher=False)._repr_html_()
    assert kernel.shown == []
