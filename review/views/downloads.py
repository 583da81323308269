from django.http import HttpResponse
from django.utils.http import content_disposition_header

from review.exports import Export


def download(made: Export) -> HttpResponse:
    media_type = made.format.media_type + ("" if made.is_folder else "; charset=utf-8")
    disposition = content_disposition_header(as_attachment=True, filename=made.file_name)
    return HttpResponse(made.as_one_file(), content_type=media_type, headers={"Content-Disposition": disposition})
