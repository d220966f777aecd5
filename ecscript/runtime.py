"""OpenVINO, imported so that it tells no one."""

import os

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"  # the import itself would send an event
import openvino
import openvino.opset13 as ops
from openvino.op import Constant  # for large arrays, which `ops` would copy by way of a list

__all__ = ["Constant", "openvino", "ops"]
