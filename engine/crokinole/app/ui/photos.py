"""This module makes a texture for the canvas from a PNG or JPEG file."""

from panda3d.core import ATS_none, PNMImage, SamplerState, StringStream, Texture


def photo_texture(data: bytes, width: int, height: int) -> Texture:
    """Return as much of a picture's middle as has that shape, scaled to that many pixels.

    The picture must be known to decode, since a damaged JPEG ends the process: see `themes/decoding.py`.
    """
    whole = PNMImage()
    whole.read(StringStream(data))
    whole.make_rgb()
    channels, scale = whole.num_channels, min(whole.size[0] / width, whole.size[1] / height)
    across, down = max(round(width * scale), 1), max(round(height * scale), 1)
    middle = PNMImage(across, down, channels, whole.maxval)
    middle.copy_sub_image(whole, 0, 0, (whole.size[0] - across) // 2, (whole.size[1] - down) // 2)
    scaled = PNMImage(min(width, across), min(height, down), channels)
    scaled.quick_filter_from(middle)
    texture = Texture("photo")
    texture.set_auto_texture_scale(ATS_none)
    texture.load(scaled)
    texture.set_wrap_u(SamplerState.WM_clamp)
    texture.set_wrap_v(SamplerState.WM_clamp)
    return texture
