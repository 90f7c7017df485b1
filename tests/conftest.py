import pytest

from tests.club import Club
from tests.sizes import LONG


def pytest_collection_modifyitems(items):
    for item in items if LONG else ():
        if item.get_closest_marker("long"):
            item.add_marker(pytest.mark.timeout(0), append=False)


@pytest.fixture
async def club(tmp_path):
    opened = Club(tmp_path)
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
def qq(club):
    return club.qq
