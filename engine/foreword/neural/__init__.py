"""The neural model: installing it, running it, and turning its tokens into words."""

import os
import platform

from foreword.errors import how_to_add

# ONNX Runtime's builds report usage to Microsoft unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def missing_runtime() -> str:
    return (
        "The neural model needs ONNX Runtime, which had no build for Python "
        f"{platform.python_version()} on {platform.system()} {platform.machine()} when this "
        "Foreword was made. Install Foreword with Python 3.13, or try the extra `neural`. "
        f"{how_to_add('neural')}"
    )
