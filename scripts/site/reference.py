"""The pages of the API reference, which autodoc fills in, and of the commands."""

import inspect
import re
from textwrap import indent
from typing import Any

import click
from contents import CONSTRUCTED, GENERATED, ROOT, members, subjects

import oefec
from oefec.cli import main


def _slug(subject: str) -> str:
    return subject.lower().replace(" ", "-")


def _directive(kind: str, name: str, value: object, siblings: dict[str, Any]) -> str:
    """An alias refers to the name under which its function was defined."""
    original = getattr(value, "__name__", name)
    if original != name and siblings.get(original) is value:
        return f".. {kind}:: {name}(...)\n\n   This is another name for `{original}`.\n"
    return f".. auto{kind}:: {name}\n"


def _entry(name: str) -> str:
    value = getattr(oefec, name)
    if not inspect.isclass(value):
        return _directive("function", name, value, vars(oefec))
    # Each member is named, so that those of private bases show as the class's own.
    entries = [f".. autoclass:: {name}{'' if name in CONSTRUCTED else '()'}\n"]
    for member, held in (siblings := members(value)).items():
        kind = "method" if callable(held) else "property"
        entries.append(indent(_directive(kind, member, held, siblings), "   "))
    return "\n".join(entries)


def _subject_page(subject: str, names: list[str]) -> str:
    heading = f"{subject}\n{'=' * len(subject)}\n\n.. currentmodule:: oefec\n"
    summary = ".. autosummary::\n   :nosignatures:\n\n" + "".join(f"   {name}\n" for name in names)
    return "\n".join([heading, summary, *map(_entry, names)])


def _commands_page() -> str:
    """Each command's help, as a terminal shows it."""
    root = click.Context(main, info_name="oefec", terminal_width=80)
    page = "Commands\n========\n\n.. highlight:: text\n"
    shown = {name: command for name, command in main.commands.items() if not command.hidden}
    contexts = (click.Context(shown[name], root, name) for name in sorted(shown))
    for context in (root, *contexts):
        title, text = context.command_path, indent(context.get_help(), "   ")
        page += f"\n{title}\n{'-' * len(title)}\n\n::\n\n{text}\n"
    return page


def write_pages() -> None:
    pages = {_slug(subject): _subject_page(subject, names) for subject, names in subjects().items()}
    folder = ROOT / GENERATED
    folder.mkdir(exist_ok=True)
    for stale in folder.glob("*.rst"):
        stale.unlink()
    for name, text in (pages | {"commands": _commands_page()}).items():
        (folder / f"{name}.rst").write_text(text, encoding="utf-8")


def with_links(index: str) -> str:
    """The text of docs/api.md, with each subject and each public name as a link."""
    for subject in subjects():
        index = index.replace(f"\n| {subject} |", f"\n| [{subject}](api/{_slug(subject)}.rst) |")
    return re.sub(rf"`({'|'.join(oefec.__all__)})`", r"{py:obj}`~oefec.\1`", index)


def subject_pages() -> list[str]:
    return [f"{GENERATED}/{_slug(subject)}" for subject in subjects()]
