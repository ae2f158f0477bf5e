"""Each sheet as a PDF of its own, to send to its student."""

from srm_drill.export.job import Files, Job, sheet_stem
from srm_drill.export.pdf import source
from srm_drill.render.names import printed_names
from srm_drill.render.typesetter import typeset, typst_layout


def files(job: Job) -> Files:
    layout = typst_layout(job.drill.templates)
    names = printed_names(job.sheets, job.drill.sections, job.notes)
    sources = (
        (
            f"handouts/{sheet_stem(sheet)}.pdf",
            source(layout, "worksheets", job.drill, [sheet], names),
        )
        for sheet in job.sheets
    )
    for done, file in enumerate(typeset(sources), start=1):
        job.progress("Typesetting each sheet", done, len(job.sheets))
        yield file
