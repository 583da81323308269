from django.http import HttpResponse

from ontology.access.web import saved_as
from review.exports import Export


def download(made: Export) -> HttpResponse:
    media_type = made.format.media_type + ("" if made.is_folder else "; charset=utf-8")
    return HttpResponse(made.as_one_file(), content_type=media_type, headers=saved_as(made.file_name))
