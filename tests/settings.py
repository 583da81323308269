"""Tests never touch an installation or a service that the environment names for real use."""

import atexit
import os
import shutil
import tempfile

for name in [
    name for name in os.environ if name.startswith(("ANTHROPIC_", "OPENAI_", "FACTDESK_", "DATABASE_URL", "REDIS_URL"))
]:
    if not name.startswith(("FACTDESK_TEST_", "FACTDESK_SPACY_")):
        del os.environ[name]
os.environ["FACTDESK_HOME"] = tempfile.mkdtemp(prefix="factdesk-test-")
atexit.register(shutil.rmtree, os.environ["FACTDESK_HOME"], ignore_errors=True)
if url := os.environ.get("FACTDESK_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from factdesk.settings import *  # noqa: E402, F403
from factdesk.settings import DATABASES, HOME  # noqa: E402

if not url:
    # On disk, so that threads meet the locks that they would meet in use.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
CELERY_BROKER_URL = "memory://"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
