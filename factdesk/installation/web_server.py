"""Gunicorn's settings."""

import resource

from gunicorn.http import message

workers, threads = 2, 8
timeout, graceful_timeout = 300, 3
loglevel = "warning"
control_socket_disable = True
# A question of 2,000 letters takes up to 24 KB in an address, and more after signing in. It comes back as a Referer.
limit_request_line = limit_request_field_size = 64 * 1024
# Gunicorn's only other choice above 8 KB is no limit at all.
message.MAX_REQUEST_LINE = limit_request_line
# An upload of many files holds each one open, and macOS starts a process with room for 256.
_soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
if 0 <= _soft < 10_240:
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_240 if _hard < 0 else min(10_240, _hard), _hard))
