"""BERT's layers and a linear head as an OpenVINO graph, in 8 bits."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecscript.runtime import Constant, openvino, ops

# A few channels are far larger than the rest. This much of that moves into the weights, as in
# SmoothQuant (Xiao et al. 2023), so that one 8-bit scale suits every channel.
EVENING = 0.8
CONFIG = {"PERFORMANCE_HINT": "THROUGHPUT", "INFERENCE_PRECISION_HINT": "f32"}


def graph(
    weight: Callable[[str], NDArray[Any]], config: dict[str, Any], layers: int, shape: list[int]
) -> Any:
    """It takes tokens, their positions, and which text each is from; it gives the head a token.

    `weight` gives each tensor by its name in `transformers`, and each layer's input `.range`.
    """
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
        kernel = ops.multiply(ops.convert(Constant(whole), np.float32), step)
        bias = np.concatenate([weight(f"{name}.bias") for name in names])
        product = ops.convolution(rounded, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
        return ops.add(product, _channels(bias))

    def as_image(x: Any) -> Any:
        return ops.transpose(ops.reshape(x, [1, 1, -1, width], False), [0, 3, 1, 2])

    def as_rows(image: Any, *sizes: int) -> Any:
        return ops.reshape(ops.transpose(image, [0, 2, 3, 1]), [*shape, *sizes], False)

    def normalised(x: Any, name: str) -> Any:
        centred = ops.mvn(x, [-1], True, config["layer_norm_eps"], "inside_sqrt")
        scaled = ops.multiply(centred, weight(f"{name}.LayerNorm.weight"))
        return ops.add(scaled, weight(f"{name}.LayerNorm.bias"))

    def residual(x: Any, image: Any, name: str) -> Any:
        return normalised(ops.add(x, as_rows(dense(image, f"{name}.dense"), width)), name)

    def attention(x: Any, name: str) -> Any:
        all_three = dense(as_image(x), *(f"{name}.{part}" for part in ("query", "key", "value")))
        by_head = ops.transpose(as_rows(all_three, 3 * heads, width // heads), [0, 2, 1, 3])
        mixed = ops.scaled_dot_product_attention(*ops.split(by_head, 1, 3).outputs(), mask)
        return as_image(ops.transpose(mixed, [0, 2, 1, 3]))

    tokens, positions, texts = inputs = [ops.parameter(shape, np.int32) for _ in range(3)]
    together = ops.equal(ops.unsqueeze(texts, [1, 2]), ops.unsqueeze(texts, [1, 3]))
    mask = ops.select(together, np.float32(0), np.float32(-1e9))
    first_place = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    places = weight("embeddings.position_embeddings.weight")[first_place:]
    places = places + weight("embeddings.token_type_embeddings.weight")[0]
    meanings = ops.gather(Constant(weight("embeddings.word_embeddings.weight")), tokens, 0)
    x = normalised(ops.add(meanings, ops.gather(places, positions, 0)), "embeddings")
    for layer in (f"encoder.layer.{n}" for n in range(layers)):
        x = residual(x, attention(x, f"{layer}.attention.self"), f"{layer}.attention.output")
        wide = ops.gelu(dense(as_image(x), f"{layer}.intermediate.dense"), "erf")
        x = residual(x, wide, f"{layer}.output")
    head = ops.add(ops.matmul(x, weight("head.weight"), False, True), weight("head.bias"))
    return openvino.Model([head], inputs)


def _channels(values: NDArray[Any]) -> NDArray[Any]:
    return values.reshape(1, -1, 1, 1)
