import click

from extraction.extractors.local.learned import model
from extraction.nlp import downloads, language, names, sentences
from factdesk.terminal.common import answer, as_json, waiting


@click.command()
@as_json
def models(as_json: bool) -> None:
    """Fetch the pretrained models and set them up, so that no run has to wait for that."""
    language.model_path(waiting)
    names.load(waiting)
    model.load(waiting)
    sentences.MINILM.require_whole(sentences.MINILM.folder(waiting))
    folder = str(downloads.cache_folder())
    answer(as_json, {"folder": folder}, [f"The models are ready, in {folder}."])
