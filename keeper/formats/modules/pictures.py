"""A module's maps as pictures: checked when they come in, and drawn only when they are shown."""

import base64
import io
import warnings
from contextlib import closing
from pathlib import Path

from keeper.engine.errors import KeeperError
from keeper.engine.files import read_bytes
from keeper.formats.modules.model import MapPicture

LARGEST_PICTURE = 20_000_000
MOST_PIXELS = 80_000_000
MOST_MAPS = 40

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_LONGEST_SIDE = 2400


def picture_from(path: Path) -> MapPicture:
    content = read_bytes(path, LARGEST_PICTURE)
    try:
        return picture_of(content)
    except KeeperError as error:
        raise KeeperError(f"{path.name} cannot be a map: {error}") from None


def picture_of(content: bytes) -> MapPicture:
    from PIL import Image, UnidentifiedImageError

    too_large = KeeperError(f"it is over the limit of {MOST_PIXELS // 1_000_000} megapixels.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
                if image.width * image.height > MOST_PIXELS:
                    raise too_large
                kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
                image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise KeeperError("it is not a PNG, JPEG, WebP or GIF picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise KeeperError("the picture is damaged or cut short.") from None
    return MapPicture(media_type=f"image/{kind}", content=base64.b64encode(content).decode())


def as_image(picture: MapPicture) -> tuple[bytes, str]:
    """Give the bytes and the media type of an image that a browser can show."""
    content = base64.b64decode(picture.content)
    if picture.media_type != "application/pdf":
        return content, picture.media_type
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(content)) as document, closing(document[0]) as page:
            image = page.render(scale=_LONGEST_SIDE / max(*page.get_size(), 1)).to_pil()
            image.save(saved := io.BytesIO(), "PNG", compress_level=3)
    except pdfium.PdfiumError:
        raise KeeperError("That page of the PDF cannot be drawn. Try module map FILE.") from None
    return saved.getvalue(), "image/png"
