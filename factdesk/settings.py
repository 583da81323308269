"""One set of settings for both stacks. docs/operations.md lists the variables."""

import gc
import os
import sqlite3
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from factdesk.installation import home, variables

# A large batch keeps millions of small objects, which the collector would otherwise walk again and again.
gc.set_threshold(50_000, 20, 20)

# A checkout has templates/ and static/ at its top. A wheel has them in this package, where Django finds them itself.
_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = [] if (_PACKAGE / "templates" / "base.html").exists() else [_PACKAGE.parent]

HOME = home.folder()
EMBEDDED_DATABASE = HOME / "factdesk.sqlite3"
SECRET_KEY = home.secret_key(HOME)
DEBUG = False

PUBLIC_URL = variables.address("FACTDESK_URL", "https", "http").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("FACTDESK_HOSTS", "").replace(",", " ").split()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS, SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = 365 * 86400, True, True

# How long a silent worker keeps its work. Every other wait for a lost worker or message follows from it.
LEASE_SECONDS = variables.number("FACTDESK_LEASE_SECONDS", 45)
WORKERS = variables.number("FACTDESK_WORKERS", 2)

INSTALLED_APPS = [
    "factdesk",
    "review",
    "extraction",
    "ontology",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "ninja",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "factdesk.middleware.probes",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "factdesk.middleware.private_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "factdesk.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "factdesk.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folder / "templates" for folder in _CHECKOUT],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ontology.access.web.context",
                "factdesk.sign_in.context",
                "factdesk.installation.liveness.context",
            ],
            "builtins": ["factdesk.templatetags.pages", "django.contrib.humanize.templatetags.humanize"],
        },
    }
]
FORM_RENDERER = "factdesk.forms.Renderer"


def _sqlite() -> dict[str, Any]:
    version = sqlite3.sqlite_version_info
    # Earlier versions can corrupt a write-ahead log that has several writers.
    safe_wal = version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    pragmas = [f"journal_mode={'WAL' if safe_wal else 'DELETE'}", "synchronous=FULL", "secure_delete=ON"]
    # Up to 32 MB, so that the indexes stay in memory while a large batch is written.
    pragmas.append("cache_size=-32000")
    options = {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": "".join(f"PRAGMA {p};" for p in pragmas)}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": EMBEDDED_DATABASE, "OPTIONS": options}


DATABASES: dict[str, Any] = {"default": variables.database() or _sqlite()}
DATABASE_ROUTERS = ["ontology.ledger.guard.OneWriter"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

BROKER_FILE = HOME / "broker.sqlite3"
CELERY_BROKER_URL = os.environ.get("REDIS_URL") or f"sqla+sqlite:///{BROKER_FILE}"

AUTH_USER_MODEL = "ontology.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "sign-in", "home", "sign-in"
# Cookies ignore ports, so the default names would collide with other apps on the same machine.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "factdesk_session", "factdesk_csrf"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# As smtp://user:password@host:587, which starts TLS unless the host is this machine, or smtps:// for TLS throughout.
_mail = urlsplit(variables.address("FACTDESK_MAIL_URL", "smtp", "smtps"))
HAS_MAIL = bool(_mail.hostname)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if HAS_MAIL else 'dummy'}.EmailBackend"
EMAIL_USE_SSL = _mail.scheme == "smtps"
EMAIL_USE_TLS = not EMAIL_USE_SSL and _mail.hostname not in ("localhost", "127.0.0.1", "::1")
EMAIL_HOST, EMAIL_PORT, EMAIL_TIMEOUT = _mail.hostname, _mail.port or (465 if EMAIL_USE_SSL else 587), 20
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_mail.username or ""), unquote(_mail.password or "")
DEFAULT_FROM_EMAIL = os.environ.get("FACTDESK_MAIL_FROM") or f"factdesk@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"

ACCOUNT_ADAPTER, SOCIALACCOUNT_ADAPTER = "factdesk.sign_in.Accounts", "factdesk.sign_in.CompanyAccounts"
ACCOUNT_EMAIL_VERIFICATION, ACCOUNT_CHANGE_EMAIL = "optional" if HAS_MAIL else "none", True
ACCOUNT_EMAIL_SUBJECT_PREFIX, ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = "Factdesk: ", False
MFA_ADAPTER, MFA_TOTP_ISSUER, MFA_ALLOW_UNVERIFIED_EMAIL = "factdesk.sign_in.SecondFactors", "Factdesk", True
# A code that is typed as its half-minute ends still counts.
MFA_TOTP_TOLERANCE = 1
OIDC_URL = variables.address("FACTDESK_OIDC_URL", "https", "http")
_company = {
    "provider_id": "company",
    "name": "your company",
    "client_id": os.environ.get("FACTDESK_OIDC_CLIENT_ID", ""),
    "secret": os.environ.get("FACTDESK_OIDC_CLIENT_SECRET", ""),
    "settings": {"server_url": OIDC_URL, "oauth_pkce_enabled": True},
}
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_company] if OIDC_URL else []}}

# Pasted text arrives as a form field, and a long queue as one field for each tick.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
# Each may hold a file open, which web_server.py makes room for. A larger folder comes as a zip.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

# Served from where they lie, so that no install needs a collectstatic step.
STATIC_URL = "static/"
STATICFILES_DIRS = [folder / "static" for folder in _CHECKOUT]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = variables.time_zone()
USE_I18N = False
FORMAT_MODULE_PATH = "factdesk.locale"

_log_as_json = os.environ.get("FACTDESK_LOG") == "json"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "own": {"()": "factdesk.installation.logs.AsJson" if _log_as_json else "factdesk.installation.logs.WithoutText"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "own"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "presidio-analyzer": {"level": "ERROR"},
        **{name: {"level": "INFO" if _log_as_json else "WARNING"} for name in INSTALLED_APPS[:4]},
    },
}
