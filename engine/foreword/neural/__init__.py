"""The optional neural source. Nothing here is imported unless it is installed or switched on."""

import os

from foreword.errors import how_to_add

# ONNX Runtime's builds report usage to Microsoft unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

MISSING_EXTRA = f"The neural source needs extra packages. {how_to_add('neural')}"
