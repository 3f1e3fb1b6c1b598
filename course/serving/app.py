"""The web app: a page, and the four calls that it makes."""

import asyncio
import json
import os
import secrets
import time
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, Header, HTTPException, Request
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from course._errors import InputError
from course._settings import PLACES
from course._status import notice
from course.advanced.serving import user_for
from course.pipeline.strategies import strategy_named
from course.pipeline.validation import check_question
from course.serving.answering import Assistant
from course.serving.library import Library
from course.serving.log import Log
from course.serving.queue import Job, Queue
from course.serving.responses import ERROR_HANDLERS, with_safe_headers
from course.serving.users import User, read_users

_LONGEST_HISTORY = 200
PathLike = str | os.PathLike[str]


class Asked(BaseModel, extra="forbid"):  # so a request that names its own groups is refused
    question: str
    conversation: str | None = Field(default=None, pattern=r"^[\w-]{1,64}$")
    stream: bool = False


class Feedback(BaseModel, extra="forbid"):
    id: int = Field(ge=1, lt=2**63)
    thumb: Literal["up", "down"]
    comment: str = Field(default="", max_length=2000)


def create_app(
    docs: PathLike | None,
    *,
    users: PathLike,
    log: PathLike,
    places: int = PLACES,
    strategy: str | None = None,
) -> FastAPI:
    """The app that `course serve` runs, for a file or folder. None means the handbook.

    `users` is the users file, and `log` the log's. The queue has this many `places`.
    """
    strategy_named(strategy), read_users(Path(users))  # a fault in either stops it at the start
    queue, assistant = Queue(places), Assistant(Library(docs), Log(log), strategy)
    queue.worker.submit(lambda: assistant.library.index().vectors)  # embed before anyone asks
    app = FastAPI(openapi_url=None, max_body_size=32_000, exception_handlers=ERROR_HANDLERS)

    def signed_in(authorization: Annotated[str, Header()] = "") -> User:
        try:
            everyone = read_users(Path(users))  # each time, so that a change holds at once
        except InputError as error:
            notice(str(error), once=True)
            raise HTTPException(503, "The server cannot read its users file.") from None
        if not (user := user_for(authorization.removeprefix("Bearer "), everyone)):
            raise HTTPException(401, "That token is not known.", {"WWW-Authenticate": "Bearer"})
        return user

    SignedIn = Annotated[User, Depends(signed_in)]

    @app.post("/api/ask")
    async def ask(asked: Asked, user: SignedIn, request: Request) -> Any:
        try:
            question = check_question(asked.question)
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        if queue.is_full:
            busy = f"The queue is full: it holds {places}. Try again in a moment."
            raise HTTPException(429, busy, {"Retry-After": "5"})
        conversation = asked.conversation or secrets.token_hex(8)
        id = assistant.log.add(user["name"], user["groups"], conversation, question)
        entry = {"id": id, "user": user["name"], "conversation": conversation}
        entry |= {"question": question, "arrived": time.monotonic()}
        job = Job(queue, partial(assistant.answer, entry, partial(signed_in, user["token"])))
        # The body has been read, so the next message can only say that the connection closed.
        request.state.closed = asyncio.ensure_future(request.receive())
        request.state.closed.add_done_callback(lambda _: job.leave())
        if asked.stream:
            lines = (json.dumps(event) + "\n" async for event in job.events())
            return StreamingResponse(lines, media_type="application/x-ndjson")
        last = [event async for event in job.events()][-1]
        return last.get("result") or JSONResponse({"detail": last.get("error")}, 503)

    @app.post("/api/feedback")
    def feedback(given: Feedback, user: SignedIn) -> dict[str, Any]:
        fields = given.model_dump(exclude={"id"})
        if not assistant.log.update(given.id, user["name"], **fields):
            raise HTTPException(404, "You have no answer with that id.")
        return fields

    @app.get("/api/documents")
    def documents(user: SignedIn) -> dict[str, Any]:
        pages = assistant.library.visible_to(user["groups"])
        listed = [{"document": page.id, "title": page.title} for page in pages]
        return {"name": user["name"], "groups": user["groups"], "documents": listed}

    @app.get("/api/history")
    def history(user: SignedIn) -> list[dict[str, Any]]:
        entries = assistant.history(user)[-_LONGEST_HISTORY:]
        return [e["result"] | {"thumb": e["thumb"], "comment": e["comment"]} for e in entries]

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    app.add_middleware(with_safe_headers)
    return app
