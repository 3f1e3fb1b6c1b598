"""Serve a chat page and a JSON API for the documents, to the people in a users file."""

import socket
from argparse import ArgumentParser, Namespace

from course._errors import InputError
from course._settings import PLACES, workspace
from course._status import notice, say
from course.cli.shared import add_log, log_path, path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--docs", metavar="PATH", help="a file or folder (default: the handbook)")
    add("--users", type=path, metavar="FILE", help="default: users.yaml in the workspace")
    add("--add-user", metavar="NAME", help="add a person to that file, print their link, and stop")
    add("--groups", default="", metavar="A,B", help="that person's groups (default: the public)")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: only this)")
    add("--port", type=int, default=8000, metavar="N", help="default: 8000. 0 takes any free one")
    about = f"most unanswered questions (default: {PLACES})"
    add("--queue", type=int, default=PLACES, metavar="N", help=about)
    add("--strategy", metavar="NAME", help="as for `course ask`")
    add_log(parser)


def run(options: Namespace) -> None:
    import uvicorn

    from course.serving import add_user, create_app
    from course.serving.users import read_users

    users = options.users or workspace() / "users.yaml"
    if options.add_user is not None:
        token = add_user(users, options.add_user, options.groups)
        say(f"Added {options.add_user} to {users}. Give this link to them alone:")
        say(f"{_address(options.host, options.port)}#token={token}")
        return
    if options.groups:
        raise InputError("--groups goes with --add-user. Groups come only from the users file.")
    with _listen(options.host, options.port) as listener:
        if not (options.users or users.exists()):
            add_user(users, "owner")
        log, people = log_path(options), read_users(users)
        app = create_app(
            options.docs, users=users, log=log, places=options.queue, strategy=options.strategy
        )
        if not listener.getsockname()[0].startswith(("127.", "::1")):
            notice("Other machines can connect, over plain http. Put an https proxy in front.")
        address = _address(options.host, listener.getsockname()[1])
        say(f"Users are in {users}, and questions are logged in {log}. Ctrl+C stops.")
        say(f"Open {address}#token={people[0]['token'] if len(people) == 1 else 'YOUR-TOKEN'}")
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot serve on {host}, port {port} ({error}). Try --port.") from None


def _address(host: str, port: int) -> str:
    host = socket.gethostname() if host in ("0.0.0.0", "::", "") else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
