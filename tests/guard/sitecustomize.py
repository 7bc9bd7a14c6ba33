"""Python runs this as it starts, in every child process of the tests, since this folder is on PYTHONPATH."""

import network_guard  # noqa: F401
