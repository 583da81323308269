import pytest

from extraction import feeds, pipeline, tasks
from extraction.models import Feed, Run
from ontology.models import User


class Watch:
    """A desk's feed, looked at as a worker would."""

    def __init__(self, desk):
        self.desk, self.admin = desk, User.objects.create(username="root", is_superuser=True)

    def add(self, kind, **given):
        given = {f"{kind}-{name}": value for name, value in ({"sensitivity": 1} | given).items()}
        return self.desk.post("feeds/", self.admin, add=kind, **given)

    def look(self, times=2):
        """Returns the feed. A file is taken at the second look that finds it."""
        for _ in range(times):
            feeds.look_now(feed := Feed.objects.get())
            tasks.look_at_feed(feed.pk)
        for run in Run.objects.filter(state="queued").order_by("pk"):
            pipeline.process(run.pk)
        return Feed.objects.get()

    def names(self):
        return sorted(self.desk.module.sources.filter(runs__kind="extract").values_list("upload__name", flat=True))


@pytest.fixture
def watch(desk, dictated):
    return Watch(desk)
