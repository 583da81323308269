from django.urls import path

from extraction import views

urlpatterns = [
    path("sources/", views.source_list, name="sources"),
    path("sources/<int:pk>/", views.source_page, name="source"),
    path("sources/<int:pk>/discard/", views.discard, name="discard"),
    path("sources/<int:pk>/again/", views.run_again, name="run-again"),
    path("runs/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("runs/<int:pk>/retry/", views.retry, name="retry"),
]
