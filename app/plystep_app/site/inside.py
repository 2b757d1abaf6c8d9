"""What runs inside Pyodide, in place of the server: it finds packages, and hands calls to the endpoints."""

import gc
import json
import sys
import traceback
from collections.abc import Callable
from importlib import invalidate_caches
from urllib.parse import parse_qsl, urlsplit


class LateBundles:
    """The first import of anything in a bundle fetches it, so that a tree never waits for numpy."""

    def __init__(self, modules: dict[str, str], fetch: Callable[[str], None]) -> None:
        self.modules = modules  # each module's bundle, until that has come
        self.fetch = fetch

    def find_spec(self, name: str, *_: object) -> None:
        if bundle := self.modules.get(name):
            self.fetch(bundle)
            self.modules = {module: other for module, other in self.modules.items() if other != bundle}
            invalidate_caches()


def start(settings: str, fetch: Callable[[str], None]) -> Callable[[str, str], tuple[int, str, bytes]]:
    """Returns the function that answers a call with a status, a media type and the content."""
    given = json.loads(settings)
    sys.meta_path.insert(0, LateBundles(given["modules"], fetch))
    from plystep.export.formats import KINDS
    from plystep.export.options import ExportOptions
    from plystep.limits import Limits
    from plystep.service.endpoints import EXPORTS, answer
    from plystep.service.replies import FAILED, too_large

    limits, media_types = (
        Limits(**given["limits"]),
        {str(name): kind.media_type for name, kind in KINDS.items()},
    )

    def reply(address: str, body: bytes) -> tuple[int, str, bytes]:
        url = urlsplit(f"/{address}")
        folder, _, name = url.path.rpartition("/")
        if len(body) > given["body_bytes"]:
            status, content, *_ = too_large(given["body_bytes"])
        elif EXPORTS.startswith(f"{folder}/{{"):
            status, content, _ = answer(
                EXPORTS, body, limits, name, ExportOptions.model_validate(dict(parse_qsl(url.query)))
            )
            return status, media_types[name], content
        else:
            status, content, _ = answer(url.path, body, limits)
        return status, "application/json", content

    def call(address: str, body: str) -> tuple[int, str, bytes]:
        gc.disable()  # as in the server's workers: a trace's objects all stay alive until it is encoded
        try:
            return reply(address, body.encode())
        except MemoryError:
            raise
        except Exception:
            traceback.print_exc()
            return FAILED.status, "application/json", FAILED.content
        finally:
            gc.enable()

    gc.freeze()
    return call
