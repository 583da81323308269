from django.urls import path

from review.views import asking, audit, cards, conflicts, exchange, overview, proposals, queue, runs

urlpatterns = [
    path("queue/", queue.queue_page, name="queue"),
    path("queue/undo/", queue.undo, name="undo"),
    path("queue/promote/", queue.promote, name="promote"),
    path("queue/<int:pk>/mark/", queue.mark, name="mark"),
    path("queue/<int:pk>/edit/", queue.edit, name="edit"),
    path("questions/<int:pk>/", queue.answer, name="answer"),
    path("runs/<int:pk>/", runs.run_page, name="run"),
    path("runs/<int:pk>/conflicts/<int:number>/", conflicts.conflict, name="conflict"),
    path("runs/<int:pk>/batches/<int:number>/", runs.batch, name="batch"),
    path("runs/<int:pk>/export/", exchange.export_run, name="export-run"),
    path("promotions/<int:pk>/", runs.promotion, name="promotion"),
    path("exchange/", exchange.exchange, name="exchange"),
    path("exchange/import/", exchange.import_files, name="import"),
    path("ask/", asking.ask, name="ask"),
    path("sources/<int:pk>/raise/", runs.raise_source, name="raise"),
    path("sources/<int:pk>/propose/", proposals.from_source, name="propose"),
    path("cards/", cards.card_list, name="cards"),
    path("card/", cards.card, name="card"),
    path("card/change/", proposals.change_card, name="change"),
    path("map/", overview.supply_map, name="map"),
    path("health/", overview.health_page, name="health"),
    path("audit/", audit.entry_list, name="audit"),
    path("audit/compare/", audit.compare, name="compare"),
    path("audit/strike/", audit.strike, name="strike"),
    path("audit/checkpoint.json", audit.checkpoint, name="checkpoint"),
    path("audit/<int:revision>/", audit.entry, name="entry"),
    path("audit/<int:revision>/revert/", audit.revert, name="revert"),
]
