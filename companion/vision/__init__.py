"""Frame sources, noticing that a card was laid, and naming it."""

import os

# Nothing leaves the local network, and onnxruntime reports home unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
