from django.urls import path

from review.views import audit, cards, conflicts, runs

urlpatterns = [
    path("runs/<int:pk>/", runs.run_page, name="run"),
    path("runs/<int:pk>/conflicts/<int:number>/", conflicts.conflict, name="conflict"),
    path("sources/<int:pk>/raise/", runs.raise_source, name="raise"),
    path("cards/", cards.card_list, name="cards"),
    path("card/", cards.card, name="card"),
    path("audit/", audit.entry_list, name="audit"),
    path("audit/checkpoint.json", audit.checkpoint, name="checkpoint"),
    path("audit/<int:revision>/", audit.entry, name="entry"),
]
