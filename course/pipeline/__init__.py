"""The parts wired together: index a folder, search it, ask it."""

from course.pipeline.costing import costs
from course.pipeline.judging import verify_reply
from course.pipeline.scoring import recalls, scoreboard

__all__ = ["costs", "recalls", "scoreboard", "verify_reply"]
