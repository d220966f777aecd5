"""A Llama decoder as an OpenVINO graph that reads a tree of tokens, each seeing its ancestors.

The generating pipeline can only score whole prompts, one after another. Here texts that start
alike share that start: 13 labels cost little more than one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecscript.runtime import Constant, openvino, ops

CONFIG = {"INFERENCE_PRECISION_HINT": "f32", "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0}


def graph(weight: Callable[[str], NDArray[np.float32]], config: dict[str, Any]) -> Any:
    """It takes tokens, their depths, which sees which, some nodes, and (node, next token) pairs
    that index those nodes. It gives the log-probability of each pair.
    """
    heads, shared = config["num_attention_heads"], config["num_key_value_heads"]
    size = config["hidden_size"] // heads

    def stored(name: str) -> Any:
        """In 8 bits, which are widened as they are used."""
        matrix = weight(f"{name}.weight")
        step = np.abs(matrix).max(axis=1, keepdims=True) / 127
        whole = Constant((np.rint(matrix / step) + 128).astype(np.uint8))
        middle = ops.convert(np.full_like(step, 128, np.uint8), np.float32)
        return ops.multiply(ops.subtract(ops.convert(whole, np.float32), middle), step)

    def dense(x: Any, name: str) -> Any:
        return ops.matmul(x, stored(name), False, True)

    def normalised(x: Any, name: str) -> Any:
        power = ops.reduce_mean(ops.multiply(x, x), [-1], True)
        spread = ops.sqrt(ops.add(power, np.float32(config["rms_norm_eps"])))
        return ops.multiply(ops.divide(x, spread), weight(f"{name}.weight"))

    def by_head(x: Any, name: str, count: int) -> Any:
        split = ops.transpose(
            ops.reshape(dense(x, name), [1, -1, count, size], False), [0, 2, 1, 3]
        )
        return ops.gather(split, np.arange(heads) * count // heads, 1)

    def rotated(x: Any) -> Any:
        first, second = ops.split(x, 3, 2).outputs()
        turned = ops.concat([ops.negative(second), first], 3)
        return ops.add(ops.multiply(x, cosines), ops.multiply(turned, sines))

    def attention(x: Any, name: str) -> Any:
        mixed = ops.scaled_dot_product_attention(
            rotated(by_head(x, f"{name}.q_proj", heads)),
            rotated(by_head(x, f"{name}.k_proj", shared)),
            by_head(x, f"{name}.v_proj", shared),
            mask,
        )
        rows = ops.reshape(ops.transpose(mixed, [0, 2, 1, 3]), [-1, heads * size], False)
        return dense(rows, f"{name}.o_proj")

    def feed_forward(x: Any, name: str) -> Any:
        gate = ops.swish(dense(x, f"{name}.gate_proj"))
        return dense(ops.multiply(gate, dense(x, f"{name}.up_proj")), f"{name}.down_proj")

    tokens, depths, sees, nodes, pairs = inputs = [
        ops.parameter(shape, np.int32) for shape in ([-1], [-1], [-1, -1], [-1], [-1, 2])
    ]
    seen = ops.unsqueeze(ops.convert(sees, "boolean"), [0, 1])
    mask = ops.select(seen, np.float32(0), np.float32(-1e9))
    rates = np.tile(config["rope_theta"] ** -(np.arange(0, size, 2) / size), 2).astype(np.float32)
    angles = ops.multiply(ops.unsqueeze(ops.convert(depths, np.float32), 1), rates)
    cosines, sines = ops.cos(angles), ops.sin(angles)
    x = ops.gather(stored("model.embed_tokens"), tokens, 0)
    for layer in (f"model.layers.{n}" for n in range(config["num_hidden_layers"])):
        x = ops.add(x, attention(normalised(x, f"{layer}.input_layernorm"), f"{layer}.self_attn"))
        x = ops.add(
            x, feed_forward(normalised(x, f"{layer}.post_attention_layernorm"), f"{layer}.mlp")
        )
    last = normalised(ops.gather(x, nodes, 0), "model.norm")
    logits = dense(last, "model.embed_tokens" if config["tie_word_embeddings"] else "lm_head")
    scores = ops.gather_nd(ops.log_softmax(logits, 1), pairs)
    return openvino.Model([scores], inputs)
