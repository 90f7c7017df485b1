from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from moonwarden.engine.games import rules_of
from moonwarden.engine.service.timetable import Timetable

MOON, CATS = rules_of("bloodmoon"), rules_of("warriors")


def closes(stages, opened, rules=MOON, first=False, **settings):
    """When each stage in turn closes, as "day hour"."""
    timetable = Timetable(**settings)
    zone = ZoneInfo(timetable.timezone)
    now, times = int(datetime.fromisoformat(f"2030-03-{opened}").replace(tzinfo=zone).timestamp()), []
    for stage in stages.split():
        now = timetable.deadline(rules, rules.stage(stage), now, first and not times)
        times.append(f"{datetime.fromtimestamp(now, zone):%d %H:%M}")
    return ", ".join(times)


def test_the_daily_pace_keeps_its_hours():
    assert closes("election day revote dusk early deep dawn shot day dusk", "01 22:00") == (
        "02 12:00, 02 19:00, 02 20:00, 02 20:20, 02 20:50, 02 21:20, 02 21:50, 02 22:00, 03 19:00, 03 20:20"
    )
    assert closes("morning day night", "01 08:00", CATS) == "01 12:00, 01 20:00, 02 08:00"


@pytest.mark.parametrize(
    ("start", "first_night"),
    [("01 09:00", "01 20:50"), ("01 18:50", "01 20:50"), ("01 20:45", "02 20:50"), ("01 23:30", "02 20:50")],
)
def test_a_game_started_at_any_hour_has_two_hours_for_its_first_stage(start, first_night):
    assert closes("early", start, first=True) == first_night


def test_after_a_delay_each_stage_keeps_its_length_and_the_usual_hours_return():
    assert closes("deep dawn shot day dusk", "01 21:15") == "01 21:45, 01 22:15, 01 22:25, 02 19:00, 02 20:20"


def test_a_night_stage_that_is_hours_late_waits_for_the_next_evening():
    assert closes("deep", "02 03:00") == "02 21:20"


def test_the_hours_are_local_across_a_change_to_summer_time():
    assert closes("day dusk", "30 22:00", timezone="Europe/London") == "31 19:00, 31 20:20"


def test_house_hours_may_be_closer_than_the_usual_lengths():
    assert closes("early deep dawn", "01 20:20", hours={"deep": "21:00"}) == "01 20:50, 01 21:00, 01 21:50"


def test_the_quick_pace_takes_minutes_and_twice_as_many_to_begin():
    assert closes("early deep dawn", "01 13:00", first=True, quick=True, seconds={"dawn": 300}) == (
        "01 13:04, 01 13:06, 01 13:11"
    )


def test_an_order_sent_ahead_is_told_when_its_own_stage_closes():
    assert Timetable(quick=True).project(MOON, "dusk", 1000, "dawn") == 1000 + 3 * 120
    assert Timetable(quick=True).project(MOON, "day", 1000, "dusk") == 1000 + 120
