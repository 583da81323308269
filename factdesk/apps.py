from django.apps import AppConfig


class FactdeskConfig(AppConfig):
    name = "factdesk"

    def ready(self) -> None:
        import factdesk.celery  # noqa: F401
