"""Reading a request's JSON, within the limit of size."""

from typing import TypeVar

import msgspec
from starlette.requests import Request

from moonwarden.adapters.platforms.web.limits import LONGEST_REQUEST
from moonwarden.engine.core.notices import refusal

Body = TypeVar("Body")


async def read(request: Request, shape: type[Body]) -> Body:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > LONGEST_REQUEST:
            raise refusal("web.why.too_long")
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise refusal("web.why.bad_request") from None
