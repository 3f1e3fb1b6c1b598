"""What every response has in common: its headers, and a sentence in "detail" if it failed."""

from typing import Any

from fastapi import Request
from fastapi.datastructures import Headers
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from course._errors import InputError

_HEADERS = {
    "Cache-Control": "no-store",  # an answer is for one reader
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def with_safe_headers(app: Any) -> Any:
    async def wrapped(scope: Any, receive: Any, send: Any) -> None:
        async def adding(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *Headers(_HEADERS).raw]
            await send(message)

        await app(scope, receive, adding)

    return wrapped


def _bad_request(_: Request, error: Any) -> JSONResponse:
    faults = [f"{ascii(fault['loc'][-1])}: {fault['msg']}." for fault in error.errors()]
    return JSONResponse({"detail": " ".join(faults)}, 422)


def _unavailable(_: Request, error: Any) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 503)


ERROR_HANDLERS: dict[Any, Any] = {RequestValidationError: _bad_request, InputError: _unavailable}
