from django.urls import path

from extraction.views import collections, feeds, leads, privacy, sending, sources, tables, uploads, versions

urlpatterns = [
    path("sources/", uploads.source_list, name="sources"),
    path("sources/<int:pk>/", sources.source_page, name="source"),
    path("sources/<int:pk>/discard/", sources.discard, name="discard"),
    path("sources/<int:pk>/again/", sources.run_again, name="run-again"),
    path("sources/<int:pk>/versions/", versions.version_page, name="versions"),
    path("feeds/", feeds.feed_list, name="feeds"),
    path("feeds/vanished/<int:pk>/", feeds.answer_about, name="vanished"),
    path("sources/<int:pk>/sending/", sending.what_leaves, name="sending"),
    path("sources/<int:pk>/reading/", privacy.read_again, name="read-again"),
    path("sources/<int:pk>/speakers/", privacy.speaker_step, name="speakers"),
    path("sources/<int:pk>/original/", privacy.download, name="download"),
    path("sources/<int:pk>/tables/<int:place>/mapping/", tables.mapping_page, name="mapping"),
    path("sources/<int:pk>/open-module/", tables.to_open_module, name="to-open-module"),
    path("collections/<int:pk>/", collections.collection_page, name="collection"),
    path("mappings/<int:pk>/map.cave", tables.mapping_file, name="mapping-file"),
    path("mappings/<int:pk>/forget/", tables.forget_mapping, name="forget-mapping"),
    path("runs/<int:pk>/cancel/", sources.cancel, name="cancel"),
    path("runs/<int:pk>/retry/", sources.retry, name="retry"),
    path("sources/<int:pk>/team/", leads.speaks_for, name="speaks-for"),
    path("runs/<int:pk>/leads/", leads.bring_back, name="bring-back-leads"),
    path("leads/<int:pk>/dismiss/", leads.dismiss, name="dismiss-lead"),
    path("people/", privacy.people, name="people"),
]
