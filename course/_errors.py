"""The two failures that the course explains in a sentence instead of a traceback."""


class _ExplainedError(Exception):
    def _render_traceback_(self) -> list[str]:
        """Jupyter prints this in place of the stack, which would only bury the message."""
        return [f"{type(self).__name__}: {self}"]


class InputError(_ExplainedError, ValueError):
    """A question, path, file or option that cannot be used. The commands exit with status 2."""


class ModelError(_ExplainedError, RuntimeError):
    """A model could not be fetched, loaded or reached. The commands exit with status 1."""


def gist(error: Exception) -> str:
    """The first line of a library's error, to give as the cause in a sentence of ours."""
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
