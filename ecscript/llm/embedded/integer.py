"""Rewrite a model so that its layers multiply in integers.

OpenVINO widens 8-bit weights to floats on most processors. Only its convolutions stay in
integers, and they are two to four times as quick, so each layer becomes a 1-by-1 convolution.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import hadamard

from ecscript.runtime import Constant, openvino, ops

# A few channels dwarf the rest, and would leave them no precision. Rotating each block of channels,
# and the weights to match, spreads them out (Ashkboos et al. 2024).
BLOCK = 64
# AVX2 adds pairs of products in 16 bits, which larger weights would overflow.
TOP_WEIGHT = 63
_MODEL = "openvino_model.xml"
_ROTATION = (hadamard(BLOCK) / np.sqrt(BLOCK)).astype(np.float32)


def rewrite(gguf_file: Path, folder: Path, on_progress: Callable[[int, int], None]) -> None:
    """Into a new `folder`. The last layer, which chooses the words, is left as it is."""
    import openvino_genai as genai

    # These leave the graphs that they build beside the file.
    genai.Tokenizer(gguf_file, enable_save_ov_model=True)
    genai.ContinuousBatchingPipeline(
        gguf_file, genai.SchedulerConfig(), "CPU", {"enable_save_ov_model": True}
    )
    folder.mkdir()
    for file in gguf_file.parent.glob("openvino_*tokenizer.*"):
        file.replace(folder / file.name)
    model = openvino.Core().read_model(gguf_file.with_name(_MODEL))
    products = [node for node in model.get_ordered_ops() if node.get_type_name() == "MatMul"]
    layers = [node for node in products if node.get_input_partial_shape(1).is_static][:-1]
    rounded: dict[Any, tuple[Any, Any]] = {}  # layers with one input share the work on it
    for done, layer in enumerate(layers, 1):
        x = layer.input_value(0)
        weights = _value_of(layer.input_value(1))
        if (key := x.get_node().get_instance_id()) not in rounded:
            rounded[key] = _rounded(x, weights.shape[1])
        rows = _product(*rounded[key], weights)
        leading = ops.gather(ops.shape_of(x), [0, 1], 0)
        shape = ops.concat([leading, ops.constant([len(weights)], np.int64)], 0)
        layer.output(0).replace(ops.reshape(rows, shape, False).output(0))
        on_progress(done, len(layers))
    openvino.save_model(model, folder / _MODEL, compress_to_fp16=False)


def _value_of(output: Any) -> NDArray[np.float32]:
    value = openvino.Tensor(output.get_element_type(), output.get_shape())
    openvino.Model([output], []).evaluate([value], [])
    return np.array(value.data, dtype=np.float32)


def _rounded(x: Any, width: int) -> tuple[Any, Any]:
    """An image with a pixel for each token, from 0 to 255, and each token's own step."""
    blocks = ops.matmul(ops.reshape(x, [-1, BLOCK], False), _ROTATION, False, False)
    rows = ops.reshape(blocks, [-1, width], False)
    reach = ops.maximum(ops.reduce_max(ops.abs(rows), [1], True), np.float32(1e-12))
    step = ops.multiply(reach, np.float32(1 / 127))
    pixels = ops.reshape(ops.divide(rows, step), [1, 1, -1, width], False)
    ends = np.array([-128, 127, 0, 255], dtype=np.float32)
    return ops.fake_quantize(ops.transpose(pixels, [0, 3, 1, 2]), *ends, 256), step


def _product(image: Any, token_step: Any, weights: NDArray[np.float32]) -> Any:
    rotated = (weights.reshape(-1, BLOCK) @ _ROTATION).reshape(*weights.shape, 1, 1)
    step = np.abs(rotated).max(axis=1, keepdims=True).clip(1e-12) / TOP_WEIGHT
    whole = np.rint(rotated / step).astype(np.int8)
    kernel = ops.multiply(ops.convert(Constant(whole), np.float32), step)
    offset = -128 * step * whole.sum(axis=1, keepdims=True)
    summed = ops.convolution(image, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
    centred = ops.add(summed, offset.reshape(1, -1, 1, 1).astype(np.float32))
    rows = ops.reshape(ops.transpose(centred, [0, 2, 3, 1]), [-1, len(weights)], False)
    return ops.multiply(rows, token_step)
