"""The text of a web page or a Word document, with a blank line between its blocks."""

import re
from pathlib import Path

from lxml import etree

from keyset.errors import KeysetError
from keyset.readers.files import warn, whole_text
from keyset.readers.packed import xml_bytes

# Each is held in memory as a tree, which takes many times its size.
_MAX_HTML_CHARACTERS = 20_000_000
_MAX_DOCX_BYTES = 15_000_000

_UNSEEN = frozenset("script style template noscript svg iframe object select button textarea rt".split())
_FURNITURE = (
    "//nav | //aside[not(.//article)] | //footer | //header[not(ancestor::article | ancestor::main)][.//a][not(.//p)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='dialog' or @hidden]"
    " | //body//*[contains(translate(@style, ' ', ''), 'display:none')] | //sup[a]"
)
_BLOCKS = frozenset(
    "title p div li dt dd td th tr pre blockquote caption figure figcaption section article main header summary "
    "address legend center hr ul ol table form body h1 h2 h3 h4 h5 h6".split()
)
_NOTE_LINKS = "//a[starts-with(@href, '#footnote-ref-') or starts-with(@href, '#endnote-ref-')]"


def html_text(path: Path, encoding: str | None) -> str:
    """The page's `main` element if it has one, and otherwise its title and body. Menus and footers are left out."""
    return _text(whole_text(path, encoding, _MAX_HTML_CHARACTERS), _FURNITURE, path)


def docx_text(path: Path) -> str:
    """The body, with its tables, text boxes and notes, as it reads once tracked changes are accepted."""
    import mammoth

    with path.open("rb") as file:
        try:
            if xml_bytes(file) > _MAX_DOCX_BYTES:
                raise KeysetError(
                    f"{path} unpacks to over {_MAX_DOCX_BYTES // 10**6} MB, which is the limit. Split it."
                )
            markup = mammoth.convert_to_html(file, convert_image=lambda _: [], include_embedded_style_map=False).value
        except (KeysetError, MemoryError):
            raise
        except Exception as error:  # A damaged file raises whatever its zip or XML parser does.
            raise KeysetError(f"{path} cannot be read as a Word document, or has a password: {error}") from error
    return _text(markup, f"//sup[a] | {_NOTE_LINKS}", path)


def _text(markup: str, unwanted: str, path: Path) -> str:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # As in a browser, what follows a closing tag of the page is still part of it.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", markup).encode() or b" ", parser)
    if root is not None and (faults := parser.error_log.filter_from_fatals()):
        raise KeysetError(f"{path} cannot be read as HTML: {faults[0].message.strip()}")
    pieces = []
    if root is not None:
        for element in [*root.iter(*_UNSEEN), *root.xpath(unwanted)]:
            element.clear(keep_tail=True)
        mains = [each for each in root.xpath("//main | //*[@role='main']") if "".join(each.itertext()).strip()]
        top = mains[0] if mains else root
        for event, element in etree.iterwalk(top, events=("start", "end")):
            pieces.append("\0" if element.tag in _BLOCKS else " " if element.tag == "br" else "")
            pieces.append((element.text if event == "start" else None if element is top else element.tail) or "")
    blocks = (" ".join(block.split()) for block in "".join(pieces).replace("\xad", "").split("\0"))
    if not (text := "\n\n".join(filter(None, blocks))):
        warn(f"{path} holds no text.")
    return text
