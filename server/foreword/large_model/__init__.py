"""The optional large model for English: getting it, keeping it and running it.

`store` is imported when the server starts, so neither it nor this file imports numpy or the
libraries of the extra `large`.
"""

import os

# The libraries read these when they are first imported. Both report usage unless told not to.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Xet transfers keep logs and chunks in the hub's cache. Plain HTTP leaves nothing behind.
os.environ["HF_HUB_DISABLE_XET"] = "1"
