"""When stages close: at fixed local hours, or after a few minutes each."""

from datetime import datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from msgspec import Struct

from moonwarden.engine.core.ruleset import AnyRules, Stage

MINUTE: Final = 60
HOUR: Final = 3600
DAY: Final = 86400
FAIR_OPENING: Final = 2 * HOUR  # The least time to read a role card and act, at the daily pace.
CATCH_UP: Final = 2 * HOUR  # A short stage this late still runs tonight. Any later, it waits for its hour tomorrow.


class Timetable(Struct, frozen=True):
    quick: bool = False
    timezone: str = "Asia/Shanghai"
    hours: dict[str, str] = {}  # Over the stages' own, at the daily pace.
    seconds: dict[str, int] = {}  # Likewise, at the quick pace.

    def hour_of(self, stage: Stage) -> str:
        return self.hours.get(stage.id, stage.closes)

    def gap_before(self, rules: AnyRules, stage: Stage) -> int:
        """The seconds from the previous usual close to this stage's. 0 for one that has no hour."""
        if not self.hour_of(stage):
            return 0
        timed = [each for each in rules.stages if self.hour_of(each)]
        previous = timed[timed.index(stage) - 1]
        end, start = (time.fromisoformat(self.hour_of(each)) for each in (stage, previous))
        return ((end.hour - start.hour) * HOUR + (end.minute - start.minute) * MINUTE) % DAY

    def least(self, rules: AnyRules, stage: Stage, turn: bool = False) -> int:
        """The seconds that a stage, or one speaker's turn in it, lasts however late it opens."""
        if self.quick:
            return self.seconds.get(stage.id, round(((turn and stage.turn) or stage.quick) * MINUTE))
        return min(stage.least * MINUTE, self.gap_before(rules, stage) or DAY)

    def deadline(self, rules: AnyRules, stage: Stage, opened: int, first: bool = False) -> int:
        least = self.least(rules, stage)
        if self.quick or not self.hour_of(stage):
            return opened + least * (2 if first else 1)
        opened -= opened % MINUTE
        if first:
            return self._next_close(stage, opened + max(least, FAIR_OPENING))
        if least > HOUR:
            return self._next_close(stage, opened + least)
        return max(self._next_close(stage, opened - CATCH_UP), opened + least)

    def project(self, rules: AnyRules, now_open: str, deadline: int, later: str) -> int:
        """When a later stage will close, if the open one closes at `deadline`."""
        at = rules.stages.index(rules.stage(now_open))
        for stage in (*rules.stages[at + 1 :], *rules.stages[:at]) if later != now_open else ():
            if stage.always or stage.id == later:
                deadline = self.deadline(rules, stage, deadline)
            if stage.id == later:
                break
        return deadline

    def nearest_close(self, stage: Stage, moment: int) -> int:
        return self._next_close(stage, moment - DAY // 2)

    def _next_close(self, stage: Stage, earliest: int) -> int:
        zone, hour = ZoneInfo(self.timezone), time.fromisoformat(self.hour_of(stage))
        close = datetime.combine(datetime.fromtimestamp(earliest, zone).date(), hour, zone)
        return int((close if close.timestamp() >= earliest else close + timedelta(days=1)).timestamp())
