"""Writes dist/olsgui.pot: every text that users see, as a template for translators."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from olsgui import APP_NAME, __version__
from olsgui.formats.examples import example_messages

ROOT = Path(__file__).resolve().parents[1]
TEMPLATE = ROOT / "dist" / "olsgui.pot"


def extract() -> Catalog:
    catalog = Catalog(project=APP_NAME, version=__version__)
    found = extract_from_dir(ROOT / "olsgui", comment_tags=["Translators:"])
    for file, line, message, comments, context in found:
        places = [(f"olsgui/{file}", line)]
        catalog.add(message, locations=places, auto_comments=comments, context=context)
    for message in example_messages():
        catalog.add(message, auto_comments=["In an example."])
    for entry in catalog:
        entry.flags.discard("python-format")  # Babel takes the "% c" of "95% confidence" for one
    return catalog


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    with TEMPLATE.open("wb") as template:
        write_po(template, extract())
    print(TEMPLATE)
