"""Keeping the catalogue in step with the code. The device never imports this: it reads only the .mo."""

from io import BytesIO
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from boardside.firmware.language import LOCALE


def extracted() -> Catalog:
    template = Catalog(project="Boardside")
    for file, _line, text, _comments, context in extract_from_dir(LOCALE.parent):
        template.add(text, locations=[(file, 0)], context=context)
    return template


def read(code: str) -> Catalog:
    path = LOCALE / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="Boardside", fuzzy=False)
    return read_po(BytesIO(path.read_bytes()), code, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def update(code: str, template: Catalog) -> Catalog:
    catalogue = read(code)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    file = BytesIO()
    write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    (LOCALE / f"{code}.po").write_bytes(file.getvalue().rstrip() + b"\n")
    (LOCALE / f"{code}.mo").write_bytes(compiled(read(code)))
    return catalogue


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def gaps(catalogue: Catalog, template: Catalog) -> list[str]:
    """The messages that have no translation, or one with other placeholders."""
    return [
        repr(forms(wanted.id)[0])
        for wanted in template
        if wanted.id and not _is_whole(catalogue.get(forms(wanted.id)[0], wanted.context), wanted)
    ]


def _is_whole(found: Message | None, wanted: Message) -> bool:
    if found is None or found.fuzzy or forms(found.id) != forms(wanted.id):
        return False
    english = forms(wanted.id)
    return all(
        text and _holes(text) == _holes(english[min(number, len(english) - 1)])
        for number, text in enumerate(forms(found.string))
    )


def _holes(text: str) -> set[str] | None:
    try:
        return {name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None}
    except ValueError:
        return None
