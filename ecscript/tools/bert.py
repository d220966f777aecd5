"""BERT's layers, mean pooling and a linear head as an OpenVINO graph, in 8 bits."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"  # the import itself would send an event
import openvino
import openvino.opset13 as ops

# A few channels are far larger than the rest. This much of that moves into the weights, as in
# SmoothQuant (Xiao et al. 2023), so that one 8-bit scale suits every channel.
EVENING = 0.7
# Each new batch shape compiles kernels, and the default cache of them grows past 1 GB.
CONFIG = {"CPU_RUNTIME_CACHE_CAPACITY": 500, "INFERENCE_PRECISION_HINT": "f32"}


def compiled(weight: Callable[[str], NDArray[Any]], config: dict[str, Any], layers: int) -> Any:
    """`weight` gives each tensor by its name in `transformers`, and each layer's input `.range`."""
    heads, width = config["num_attention_heads"], config["hidden_size"]

    def dense(x: Any, *names: str) -> Any:
        """Layers with one input, side by side. Only convolutions are quick in 8 bits on AVX2."""
        reach = np.maximum(weight(f"{names[0]}.range"), 1e-3)
        size = reach**EVENING
        top = (reach / size).max()
        ends = np.array([-top * 128 / 127, top], dtype=np.float32)
        rounded = ops.fake_quantize(x, *(_channels(size * end) for end in ends), *ends, 256)
        matrix = np.concatenate([weight(f"{name}.weight") for name in names]) * size
        step = np.abs(matrix).max(axis=1)[:, None, None, None] / 127
        whole = np.rint(matrix[..., None, None] / step).astype(np.int8)
        kernel = ops.multiply(ops.convert(ops.constant(whole), np.float32), step)
        bias = np.concatenate([weight(f"{name}.bias") for name in names])
        product = ops.convolution(rounded, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
        return ops.add(product, _channels(bias))

    def as_image(x: Any) -> Any:
        return ops.transpose(ops.reshape(x, [1, 1, -1, width], False), [0, 3, 1, 2])

    def as_rows(image: Any, *shape: int) -> Any:
        sizes = ops.concat([ops.shape_of(tokens), ops.constant(np.array(shape, np.int64))], 0)
        return ops.reshape(ops.transpose(image, [0, 2, 3, 1]), sizes, False)

    def normalised(x: Any, name: str) -> Any:
        centred = ops.mvn(x, [-1], True, config["layer_norm_eps"], "inside_sqrt")
        scaled = ops.multiply(centred, weight(f"{name}.LayerNorm.weight"))
        return ops.add(scaled, weight(f"{name}.LayerNorm.bias"))

    def residual(x: Any, image: Any, name: str) -> Any:
        return normalised(ops.add(x, as_rows(dense(image, f"{name}.dense"), width)), name)

    def attention(x: Any, name: str) -> Any:
        all_three = dense(as_image(x), *(f"{name}.{part}" for part in ("query", "key", "value")))
        by_head = ops.transpose(as_rows(all_three, 3 * heads, width // heads), [0, 2, 1, 3])
        mixed = ops.scaled_dot_product_attention(*ops.split(by_head, 1, 3).outputs())
        return as_image(ops.transpose(mixed, [0, 2, 1, 3]))

    tokens = ops.parameter([-1, -1], np.int32)
    places = weight("embeddings.position_embeddings.weight")
    places = places + weight("embeddings.token_type_embeddings.weight")[0]
    used = ops.slice(places, [0], ops.gather(ops.shape_of(tokens), [1], 0), [1], [0])
    meanings = ops.gather(weight("embeddings.word_embeddings.weight"), tokens, 0)
    x = normalised(ops.add(meanings, used), "embeddings")
    for layer in (f"encoder.layer.{n}" for n in range(layers)):
        x = residual(x, attention(x, f"{layer}.attention.self"), f"{layer}.attention.output")
        wide = ops.gelu(dense(as_image(x), f"{layer}.intermediate.dense"), "erf")
        x = residual(x, wide, f"{layer}.output")
    head = ops.matmul(ops.reduce_mean(x, [1]), weight("head.weight"), False, True)
    model = openvino.Model([ops.add(head, weight("head.bias"))], [tokens])
    return openvino.compile_model(model, "CPU", CONFIG)


def _channels(values: NDArray[Any]) -> NDArray[Any]:
    return values.reshape(1, -1, 1, 1)
