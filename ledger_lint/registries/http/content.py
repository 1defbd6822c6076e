"""What kind of document a reply holds. Servers often name the wrong type, so the content counts too."""

from email.message import Message

from ledger_lint.registries.http.transport import Reply
from ledger_lint.text.decoding import Decoded, decode, is_binary


def is_pdf(reply: Reply) -> bool:
    return b"%PDF-" in reply.body[:1024] or "pdf" in reply.media_type


def text_of(reply: Reply) -> Decoded | None:
    """In the encoding that the server names. None for a picture, an archive or the like."""
    if is_binary(reply.body) or reply.media_type.startswith(("image/", "audio/", "video/")):
        return None
    header = Message()
    header["content-type"] = reply.headers.get("content-type", "")
    return decode(reply.body, header.get_content_charset())


def is_markup(reply: Reply, text: str) -> bool:
    kind = reply.media_type
    return kind.endswith(("html", "xml")) or (kind != "text/plain" and text.lstrip().startswith("<"))
