import os

import pytest


def pytest_collection_modifyitems(items):
    for item in items if os.environ.get("LONG") else ():
        if item.get_closest_marker("long"):
            item.add_marker(pytest.mark.timeout(0), append=False)
