from ontology.sensitivity import Sensitivity
from review import exports


def exported(desk, run, name):
    """A run's export: a text, or a folder's texts by their paths."""
    files = exports.of_run(desk.access(), run, name, Sensitivity.RESTRICTED).written.files
    return files.get("", files)
