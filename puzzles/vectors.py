"""Unboxed tables for compiled loops."""

from librt.vecs import vec
from mypy_extensions import i32, i64


def filled(length: i64, value: i32) -> vec[i32]:
    return vec[i32]([value] * length)
