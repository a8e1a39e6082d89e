"""The optional neural source. Nothing here is imported unless it is installed or switched on."""

import os

# ONNX Runtime's builds report usage to Microsoft unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MISSING_EXTRA = (
    "The neural source needs extra packages. In Foreword's folder, run: pip install '.[neural]'"
)
