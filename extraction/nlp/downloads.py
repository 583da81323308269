"""Fetches a pretrained model once, pinned by version and checksum, and reports its progress."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from ontology.errors import Refusal

# Is told what the work waits for, and then of an empty text when it goes on.
Waiting = Callable[[str], None]


@dataclass(frozen=True)
class HubFile:
    repository: str
    revision: str
    path: str
    sha256: str

    @property
    def url(self) -> str:
        return f"https://huggingface.co/{self.repository}/resolve/{self.revision}/{self.path}"

    def is_in(self, folder: Path) -> bool:
        if not (folder / self.path).is_file():
            return False
        with (folder / self.path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True)
class Pretrained:
    """A model from Hugging Face. One from elsewhere has its own `fetch` and `by_hand`."""

    # Its folder in the cache, and what users call it.
    name: str
    about: str
    megabytes: int
    # The environment variable that names a folder with the files, brought by hand.
    setting: str
    files: tuple[HubFile, ...]

    def folder(self, waiting: Waiting = lambda what: None) -> Path:
        if chosen := os.environ.get(self.setting):
            if lacking := [each for each in self.files if not (Path(chosen) / each.path).is_file()]:
                raise Refusal(f"{self.setting} names a folder without {lacking[0].path}. {self.by_hand}")
            return Path(chosen)
        target = cache_folder() / self.name
        if not target.exists():
            fetching = Future[None]()
            # A daemon, so that neither Ctrl-C nor a cancelled run waits for the download.
            threading.Thread(target=self._fetch_into, args=(target, fetching), daemon=True).start()
            while not fetching.done():
                waiting(f"{self.about}, which is fetched once: {self._arrived()} of {self.megabytes} MB")
                wait([fetching], timeout=1)
            waiting("")
            fetching.result()
        return target

    def require_whole(self, folder: Path) -> None:
        if wrong := [each for each in self.files if not each.is_in(folder)]:
            raise Refusal(f"The file {wrong[0].path} of {self.about} does not match its checksum. {self.by_hand}")

    @property
    def by_hand(self) -> str:
        files = " and ".join(f"{each.url} as {each.path}" for each in self.files)
        return f"To bring it by hand, save {files} in one folder, name that in {self.setting}, and restart Factdesk."

    @property
    def _partial(self) -> Path:
        return cache_folder() / f"{self.name}.partial"

    def _arrived(self) -> int:
        """Read off the disk, since another process may be the one that fetches."""
        size = 0
        with suppress(FileNotFoundError):
            for path in self._partial.rglob("*"):
                size += path.stat().st_size
        return min(size // 10**6, self.megabytes)

    def _fetch_into(self, target: Path, fetching: Future[None]) -> None:
        try:
            with FileLock(cache_folder() / f"{self.name}.lock"):
                if not target.exists():
                    self.fetch(self._partial).rename(target)
                    shutil.rmtree(self._partial, ignore_errors=True)
            fetching.set_result(None)
        except Refusal as refusal:
            shutil.rmtree(self._partial, ignore_errors=True)
            fetching.set_exception(refusal)
        except Exception as error:  # The hub's client raises those of several libraries.
            why = error.strerror if isinstance(error, OSError) and error.strerror else "its publisher did not send it"
            fetching.set_exception(
                Refusal(
                    f"Factdesk could not fetch {self.about}: {why}. Retry when this machine is online. {self.by_hand}"
                )
            )

    def fetch(self, scratch: Path) -> Path:
        """Returns the folder, in `scratch`, that holds the checked files."""
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()
        for each in self.files:
            hf_hub_download(each.repository, each.path, revision=each.revision, local_dir=scratch, token=False)
        self.require_whole(scratch)
        shutil.rmtree(scratch / ".cache", ignore_errors=True)
        return scratch


def cache_folder() -> Path:
    return user_cache_path("factdesk", ensure_exists=True)
