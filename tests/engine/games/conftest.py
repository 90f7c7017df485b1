import pytest

from moonwarden.engine.core import reducer
from moonwarden.engine.core.notices import LEDGER


@pytest.fixture(autouse=True)
def every_notice_has_an_audience(monkeypatch):
    def checked(step):
        def run(rules, state, *action):
            notices = step(rules, state, *action)
            assert {notice.to for notice in notices} <= set(range(LEDGER, len(state.seats) + 1))
            return notices

        return run

    monkeypatch.setattr(reducer, "start", checked(reducer.start))
    monkeypatch.setattr(reducer, "apply", checked(reducer.apply))
