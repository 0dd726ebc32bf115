"""Making sure that a portrait can be shown and printed."""

import warnings
from functools import lru_cache
from io import BytesIO

from desktop_app.core import limits
from desktop_app.core.errors import BadInput


@lru_cache(maxsize=16)  # each keystroke in a form saves the same portrait again
def check_portrait(data: bytes) -> None:
    from PIL import Image

    if len(data) > limits.PORTRAIT_BYTES:
        raise BadInput(f"a portrait may have at most {limits.PORTRAIT_BYTES // 10**6} MB")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image,
        ):
            too_large = image.width * image.height > limits.PORTRAIT_PIXELS
            if not too_large:
                image.load()
    except Image.DecompressionBombError:
        too_large = True
    except (OSError, ValueError, SyntaxError):
        raise BadInput("a portrait must be a whole PNG or JPEG picture") from None
    if too_large:
        raise BadInput(f"a portrait may have at most {limits.PORTRAIT_PIXELS // 10**6} million pixels")
