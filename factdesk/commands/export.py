from pathlib import Path

import click

from extraction.candidates import rediffing
from factdesk.terminal import export_files
from factdesk.terminal.common import Command, a_level, answer, as_json, as_of, operating, run_numbered
from ontology.access import operator
from ontology.sensitivity import Sensitivity
from review import exports


@click.command(cls=Command)
@click.option("--module", "slug", metavar="M", help="Export this module's accepted facts.")
@click.option("--run", "number", metavar="RUN", type=click.IntRange(1, 2**62), help="Export this run's candidates.")
@click.option("--format", "name", required=True, type=click.Choice([*(exports.OF_A_MODULE | exports.OF_A_RUN)]))
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="A file or folder, or - for standard output."
)
@click.option("--max-sensitivity", "ceiling", type=a_level, default="internal", help="What is above it is left out.")
@as_of
@as_json
def export(
    slug: str | None, number: int | None, name: str, out: Path, ceiling: Sensitivity, when: str | None, as_json: bool
) -> None:
    """Write a module or a run in another format. Only files that Factdesk wrote are ever replaced."""
    if (slug is None) == (number is None) or (number and when):
        raise click.UsageError("Give either --module, perhaps with --as-of, or --run.")
    if number:
        run = run_numbered(number)
        rediffing.refresh(run)
        made, what = exports.of_run(operator(run.module), run, name, ceiling), f"a run, as {name}"
    else:
        access = operating(slug or "")
        made = exports.of_module(access, name, ceiling, access.as_of(when).revision)
        what = f"{slug}, as {name}"
    notes = made.written.notes
    if str(out) == "-":
        click.echo(made.as_one_file(), nl=False)
        click.echo("".join(f"{note}\n" for note in notes), nl=False, err=True)
        return
    if made.is_folder and out.suffix != ".zip":
        export_files.save_folder(out, made.written.files, what)
    else:
        export_files.save_file(out, made.as_one_file())
    document = {"format": name, "out": str(out), "files": len(made.written.files), "notes": notes}
    answer(as_json, document, [f"Wrote {out}.", *notes])
