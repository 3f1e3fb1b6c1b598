"""`python -m course.models` downloads the models that are set, so that no lesson has to wait."""

import sys

from course._errors import ModelError
from course.models.hub import DEFAULTS, model_folder, model_name
from course.models.language_model import local_name

if __name__ == "__main__":
    try:
        for role in DEFAULTS:
            model_folder(local_name() if role == "llm" else model_name(role))
    except ModelError as error:
        sys.exit(str(error))
