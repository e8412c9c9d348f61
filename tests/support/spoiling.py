"""What poor cameras do to a picture."""

import cv2
import numpy as np


def _in_light(picture, change):
    light = change((np.arange(256, dtype=np.float32) / 255)[picture] ** 2.2)
    return (np.clip(light, 0, 1) ** (1 / 2.2) * 255).round().astype(np.uint8)


def infrared(picture, strength):
    """With no filter against it. Only black ink absorbs it, and the red channel gets most."""
    weights = np.array([0.8, 0.6, 1.0], np.float32)
    return _in_light(
        picture, lambda x: (x + strength * weights * x.max(axis=2, keepdims=True)) / (1 + strength)
    )


def washed(picture, share):
    """This share of its colour is gone."""
    return cv2.transform(picture, (1 - share) * np.eye(3) + share / 3)


def veiled(picture, share):
    """Through a smeared lens: this share of every pixel is stray light."""
    return cv2.convertScaleAbs(picture, alpha=1 - share, beta=200 * share)


def exposed(picture, gain):
    return _in_light(picture, lambda light: gain * light)


def smeared(picture, length_px, degrees):
    kernel = np.zeros((2 * (length_px // 2) + 3,) * 2, np.float32)
    kernel[len(kernel) // 2, 1:-1] = 1
    turn = cv2.getRotationMatrix2D((len(kernel) // 2,) * 2, degrees, 1)
    kernel = cv2.warpAffine(kernel, turn, kernel.shape)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())
