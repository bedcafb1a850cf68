"""Grades the functions that a host holds."""

from __future__ import annotations

from dataclasses import replace

from pions._hosts.errors import ProcessLost
from pions._hosts.host import Host
from pions._judge.examine import examine
from pions._judge.finding import find
from pions._judge.result import Result, Verdict
from pions._judge.setting import Setting
from pions._judge.task import Task
from pions._judge.trial import Bench, ReferenceReached


def grade_function(host: Host, task: Task, setting: Setting) -> Result:
    try:
        found = find(Bench(host), task, setting)
        result = found if isinstance(found, Result) else examine(*found)
    except ProcessLost as error:
        result = Result.lost(task.name, error.loss)
    except ReferenceReached:
        message = "La fonction fait faire son travail par pions. C'est à vous d'écrire le calcul."
        result = Result(task.name, Verdict.CALLS_REFERENCE, message=message)
    return replace(result, functions=task.functions)
