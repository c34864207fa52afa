"""The parts of a decoder layer in NumPy, and the two 16-bit types that they take."""

import numpy as np

# Half a unit in the last place, for values near 1.
ROUNDING = {"f16": 2.0**-11, "bf16": 2.0**-8}


def stored(values, dtype):
    """As a .npy file holds them: bf16 is the upper half of a float32, rounded to even."""
    if dtype == "f16":
        return np.asarray(values).astype(np.float16)
    bits = np.asarray(values, np.float32).view(np.uint32)
    return ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16).astype(np.uint16)


def exact(array):
    if array.dtype.kind == "f":
        return array.astype(np.float64)
    return (array.view(np.uint16).astype(np.uint32) << 16).view(np.float32).astype(np.float64)


def rms_norm(total, weight, epsilon=1e-5):
    return total / np.sqrt((total**2).mean(-1, keepdims=True) + epsilon) * weight


def swiglu(x):
    gate, up = np.split(x, 2, -1)
    return gate / (1 + np.exp(-gate)) * up


def angles(context, dim):
    turns = np.arange(context)[:, None] * 10000.0 ** (-np.arange(0, dim, 2) / dim)
    return np.cos(turns).astype(np.float32), np.sin(turns).astype(np.float32)


def rope(qkv, cos, sin, batch, heads, kv_heads):
    """q, k and v of the new tokens, each [batch, heads, tokens, dim]."""
    tokens = len(qkv) // batch
    by_head = qkv.reshape(batch, tokens, heads + 2 * kv_heads, -1).transpose(0, 2, 1, 3)
    a, b = np.split(by_head, 2, -1)
    cos, sin = cos[-tokens:], sin[-tokens:]
    turned = np.concatenate([a * cos - b * sin, b * cos + a * sin], -1)
    return turned[:, :heads], turned[:, heads : heads + kv_heads], by_head[:, heads + kv_heads :]


def attention(q, k, v, causal=True):
    group, tokens, context = q.shape[1] // k.shape[1], q.shape[2], k.shape[2]
    scores = q @ k.repeat(group, 1).swapaxes(2, 3) / np.sqrt(q.shape[3])
    if causal:
        scores = np.where(np.tri(tokens, context, context - tokens, bool), scores, -np.inf)
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True) @ v.repeat(group, 1)
