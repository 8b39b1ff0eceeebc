"""Failures that users are expected to meet. Each message names the cause and the cure, and no secret."""

from datetime import datetime


class Failure(Exception):
    """Will fail again until someone acts."""

    exit_status = 1


class BadRequest(Failure):
    """A wrong argument or setting."""

    exit_status = 2


class Outage(Failure):
    """May pass by itself, so a later try is worthwhile."""


class OutOfQuota(Failure):
    """No calls are left for now. Progress is kept."""

    exit_status = 75

    def __init__(self, cause: str, until: datetime) -> None:
        super().__init__(f"{cause} Progress is kept: the same request resumes after {until:%Y-%m-%d %H:%M} UTC.")
        self.until = until
