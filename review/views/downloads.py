from django.http import HttpResponse

from ontology.access.web import saved_as
from review.exports import Export


def download(made: Export) -> HttpResponse:
    return HttpResponse(made.as_one_file(), content_type=made.media_type, headers=saved_as(made.file_name))
