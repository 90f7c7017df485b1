"""The site's address, as operators write it."""

import pytest

from moonwarden.bot.web_url import checked_url


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Moon.Example.com:443/", "https://moon.example.com"),
        ("https://moon.example.com:8443", "https://moon.example.com:8443"),
        ("https://守月人.example", "https://xn--gmqy52am2i.example"),
        ("http://192.168.1.5:8765", "http://192.168.1.5:8765"),
        ("http://laptop.local:8765/", "http://laptop.local:8765"),
        ("http://[::1]:8765", "http://[::1]:8765"),
    ],
)
def test_an_address_becomes_the_origin_that_browsers_send(typed, origin):
    assert checked_url(typed) == origin


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://moon.example.com", "must be https"),
        ("http://8.8.8.8:8765", "must be https"),
        ("moon.example.com", "begin with https"),
        ("https://example.com/moon", "no path"),
    ],
)
def test_one_that_would_not_be_safe_or_would_not_work_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        checked_url(typed)
