"""The site's address, as the operator sets it."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def _is_private(host: str) -> bool:
    """Whether a host can be reached only from this machine or its own network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return host == "localhost" or host.endswith((".localhost", ".local"))


def checked_url(text: str) -> str:
    """The address as a browser gives it in `Origin`. Raises ValueError, with the cause."""
    if not text:
        return ""
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("it must begin with https:// and a host name")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError("the site needs a host name to itself, with no path after it")
    if parts.scheme == "http" and not _is_private(parts.hostname):
        raise ValueError("roles would cross the internet unencrypted, so a public address must be https://")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    usual_port = 443 if parts.scheme == "https" else 80
    return f"{parts.scheme}://{host}" + ("" if parts.port in (None, usual_port) else f":{parts.port}")
