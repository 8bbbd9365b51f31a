"""Sphinx's settings. The sources are the repository's own files, so their relative links hold."""

import shutil
import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.ext.napoleon import Config, GoogleDocstring

import oefec

sys.path.insert(0, str(Path(__file__).parent))

import contents
import reference

project, release = "oefec", oefec.__version__
root_doc = "README"
include_patterns = [*contents.PAGES, f"{contents.GENERATED}/*.rst"]
exclude_patterns = [".*", "build", "oefec", "tests"]  # not to be walked
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx_copybutton",
]

myst_enable_extensions = ["dollarmath", "html_image"]
myst_heading_anchors = 6
nb_execution_mode = "off"

default_role = "py:obj"  # `Name` in a docstring is code, and a link if it is public
add_module_names = False
autodoc_typehints = "none"
autosummary_generate = False
toc_object_entries_show_parents = "hide"

smartquotes_action = "D"  # dashes only, since quoted words are often strings to type
html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["static"]
html_css_files = ["oefec.css"]
html_math_renderer = "mathml"
html_copy_source = html_show_copyright = False
copybutton_prompt_text, copybutton_prompt_is_regexp = r">>> |\.\.\. ?|\$ ", True


def _toctree(pages: list[str], caption: str = "") -> str:
    options = [":hidden:", f":caption: {caption}"] if caption else [":hidden:"]
    return "\n".join(["\n\n```{toctree}", *options, "", *(f"/{page}" for page in pages), "```\n"])


def _add_navigation(_: Any, page: str, source: list[str]) -> None:
    """A git host would show these directives as text, so the files do not have them."""
    if page == root_doc:
        source[0] += "".join(_toctree(pages, part) for part, pages in contents.navigation().items())
    elif page == "docs/api":
        source[0] = reference.with_links(source[0]) + _toctree(reference.subject_pages())


def _read_docstring(*event: Any) -> None:
    """As an extension, Napoleon would take what a property says before a colon for its type."""
    lines = event[-1]
    lines[:] = GoogleDocstring(lines, Config(napoleon_use_ivar=True), what="function").lines()


def _write_mathml(writer: Any, node: Any) -> None:
    """Browsers draw MathML themselves, where MathJax would be fetched from the network."""
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    writer.body.append(convert(node.astext(), display=display))
    raise nodes.SkipNode


def _copy_front_page(app: Any, error: Exception | None) -> None:
    if error is None:
        shutil.copy(app.outdir / f"{root_doc}.html", app.outdir / "index.html")


def setup(app: Any) -> None:
    reference.write_pages()
    app.connect("source-read", _add_navigation)
    app.connect("autodoc-process-docstring", _read_docstring)
    app.connect("build-finished", _copy_front_page)
    app.add_html_math_renderer("mathml", (_write_mathml, None), (_write_mathml, None))
