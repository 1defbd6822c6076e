"""The encodings that LaTeX's `inputenc` and HTML's `charset` can declare, by their names in Python."""

_CODE_PAGES = {
    **{f"latin{number}": f"latin{number}" for number in (2, 3, 4, 5, 6, 7, 9, 10)},
    **{f"iso-8859-{number}": f"iso8859-{number}" for number in (*range(2, 11), 13, 14, 15, 16)},
    **{f"{prefix}{n}": f"cp{n}" for prefix in ("cp", "windows-") for n in (1250, 1251, *range(1253, 1259))},
    **{f"cp{number}": f"cp{number}" for number in (437, 850, 852, 855, 858, 865, 866)},
    **{name: name for name in ("koi8-r", "koi8-u", "shift_jis", "euc-jp", "euc-kr", "gbk", "gb2312", "big5")},
    "cp437de": "cp437",
    "iso88595": "iso8859-5",
    "applemac": "mac-roman",
    "macintosh": "mac-roman",
    "macce": "mac-latin2",
    "maccyr": "mac-cyrillic",
}


def code_page_named(name: str) -> str | None:
    """None for UTF-8, Latin-1 and Windows-1252, which are read without being declared."""
    return _CODE_PAGES.get(name.strip().lower())
