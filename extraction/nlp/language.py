"""Finds, fetches and loads spaCy's English model, which is not on PyPI."""

import hashlib
import importlib.util
import io
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from functools import cache
from http.client import HTTPException
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from extraction.nlp.downloads import Waiting, cache_folder
from ontology.errors import Refusal

if TYPE_CHECKING:
    from spacy.language import Language

PACKAGE, VERSION = "en_core_web_sm", "3.8.0"
FOLDER = f"{PACKAGE}-{VERSION}"
WHEEL_URL = f"https://github.com/explosion/spacy-models/releases/download/{FOLDER}/{FOLDER}-py3-none-any.whl"
WHEEL_SHA256 = "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85"


@cache
def english() -> "Language":
    """The pipeline. Redaction runs its entity recogniser and extraction its parser, so neither runs twice."""
    import spacy  # Slow to import, and most commands never need it.

    path = model_path()
    try:
        return spacy.load(path)
    except OSError as error:
        raise Refusal(f"No spaCy model could be loaded from {path}. Check FACTDESK_SPACY_MODEL.") from error


def model_path(waiting: Waiting = lambda what: None) -> str:
    """A folder or package name that spaCy can load. The model is fetched the first time."""
    if chosen := os.environ.get("FACTDESK_SPACY_MODEL"):
        return chosen
    if importlib.util.find_spec(PACKAGE):
        return PACKAGE
    target = cache_folder() / FOLDER
    if not target.exists():
        waiting("the language model, which is fetched once: 13 MB")
        with FileLock(cache_folder() / "model.lock"):
            if not target.exists():
                print(f"Fetching the language model {FOLDER} (13 MB), once.", file=sys.stderr)
                with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
                    fetched = _from_conda_forge(Path(scratch) / "conda") or _from_publisher(Path(scratch) / "wheel")
                    fetched.rename(target)
        waiting("")
    return str(target)


def _from_conda_forge(prefix: Path) -> Path | None:
    if not (micromamba := shutil.which("micromamba")):
        return None
    options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge", "--prefix", str(prefix)]
    command = [micromamba, "create", *options, f"spacy-model-{PACKAGE}={VERSION}"]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        return None
    return next(prefix.glob(f"**/{PACKAGE}/{FOLDER}"), None)


def _from_publisher(folder: Path) -> Path:
    wheel = io.BytesIO()
    try:
        with urllib.request.urlopen(WHEEL_URL, timeout=60) as reply:
            while block := reply.read(1 << 20):
                wheel.write(block)
                print(f"\r  {wheel.tell() >> 20} MB", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)
    except (OSError, HTTPException) as error:
        raise Refusal(
            f"The language model could not be fetched ({error}). Check the connection, or unpack {WHEEL_URL} "
            f"yourself and set FACTDESK_SPACY_MODEL to its {FOLDER} folder."
        ) from error
    if hashlib.sha256(wheel.getvalue()).hexdigest() != WHEEL_SHA256:
        raise Refusal("The language model that arrived does not match its checksum, so it was not used. Try again.")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder / PACKAGE / FOLDER
