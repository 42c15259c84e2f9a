"""The optional large model for English: getting it, keeping it and running it.

`store` is imported when the server starts, so neither it nor this file imports numpy or the
libraries of the extra `large`.
"""

import os

# Both libraries report usage by default, and read these variables when they are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
