"""What the common commands and environments do to the printed text."""

from ledger_lint.manuscript.model import RAISED, STRUCK


def _each(value: int, names: str) -> dict[str, int]:
    return dict.fromkeys(names.split(), value)


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


# They can stand inside a word, as in `Open{\small GL}`, where the space only ends the command's name.
DECLARATIONS = _words(
    """em it bf sc tt rm sf sl itshape bfseries scshape slshape mdseries ttfamily rmfamily sffamily upshape
    normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge smaller larger
    selectfont relax protect nobreak allowbreak ignorespaces"""
)
# How many leading arguments are not printed. Any that follow are ordinary text.
UNPRINTED_ARGUMENTS = {
    **dict.fromkeys(DECLARATIONS, 0),
    **_each(
        0,
        """emph textit textbf textsc texttt textrm textsf textsl textup textmd textnormal text mbox hbox
        underline uline hl textsuperscript textsubscript ensuremath mathrm mathbf mathit mathcal mathbb
        mathsf mathtt mathfrak boldsymbol bm operatorname centering raggedright noindent indent xspace unskip
        left right big Big bigl bigr Bigl Bigr displaystyle nonumber notag limits hline
        toprule midrule bottomrule maketitle makeatletter makeatother fi smallskip medskip
        bigskip sloppy begingroup endgroup leavevmode expandafter long global phantomsection twocolumn
        hat widehat bar overline tilde widetilde vec dot ddot mathscr mathnormal mathop bigg textstyle""",
    ),
    **_each(
        1,
        """nocite nociteonline index is il ia glossary hspace vspace phantom hphantom vphantom color
        textcolor colorbox rowcolor cellcolor pagecolor includegraphics includepdf includesvg
        bibliographystyle pagestyle thispagestyle pagenumbering selectlanguage foreignlanguage textlang
        raisebox scalebox rotatebox parbox cline setcitestyle citestyle hypersetup geometry graphicspath
        sisetup tikzset pgfplotsset captionsetup usetikzlibrary includeonly hyphenation newcounter
        newlength stepcounter refstepcounter markright todo deleted DIFdel DIFdelFL
        verbatiminput hyperlink tag setmainfont theoremstyle linespread setstretch
        enlargethispage typeout sectionmark chaptermark ExecuteBibliographyOptions AtEveryCite
        AtEveryCitekey AtEveryBibitem DeclareSourcemap defbibheading
        orcidlink bstctlcite nocitemeta masknocite chdeleted fxnote fxwarning pdfcomment adjustbox ding
        setlist foreignquote foreignblockquote hyphenquote glsdisp glslink glsadd externalbibliography
        externaldocument relsize""",
    ),
    **_each(
        2,
        """setlength addtolength setcounter addtocounter settowidth multicolumn multirow resizebox rule
        markboth fcolorbox fontsize defcitealias newtheorem addtocontents DeclareFieldFormat
        pdfbookmark PassOptionsToPackage colorlet numberwithin DeclareUnicodeCharacter addtocategory
        newbibmacro renewbibmacro bibcite newcolumntype""",
    ),
    **_each(3, "definecolor addcontentsline crefname Crefname"),
    **_each(4, "apptocmd pretocmd"),
    **_each(5, "patchcmd"),
    **_each(6, "bibpunct"),
}
# They print a number or a value that only typesetting knows.
COMPUTED = {
    **_each(
        1,
        """ref eqref pageref autoref Autoref cref Cref vref Vref nameref cpageref subref labelcref figref
        tabref sectref secref chapref Sexpr rinline nth""",
    ),
    **_each(2, "crefrange Crefrange"),
}
NOTATION = {"textsuperscript": RAISED, **dict.fromkeys(("sout", "st", "xout", "cancel"), STRUCK)}
BUILT_IN_MACROS = {
    "enquote": (1, "“#1”"),
    "say": (1, "“#1”"),
    "texorpdfstring": (2, "#1"),
    **dict.fromkeys(("replaced", "chreplaced"), (2, "#1")),
    **dict.fromkeys(("frac", "tfrac", "dfrac", "nicefrac", "sfrac"), (2, "#1/#2")),
    **dict.fromkeys(("SIrange", "qtyrange"), (3, "#1 #3 to #2 #3")),
    "numrange": (2, "#1 to #2"),
    "ang": (1, "#1°"),
    "lettrine": (2, "#1#2"),
    "IEEEPARstart": (2, "#1#2"),
}
HEADINGS = _words(
    """part chapter section subsection subsubsection paragraph subparagraph addchap addsec title subtitle
    author date abstract Abstract keywords frametitle bmhead epigraph"""
)
BREAKS = _words("par clearpage cleardoublepage appendix printbibliography tableofcontents ea ex z")
FOOTNOTES = _words("footnote footnotetext endnote sidenote marginnote marginpar thanks tablefootnote")
CAPTIONS = _words("caption subcaption captionof tablecaption")
KEEP_THEIR_MEANING = _words(
    """begin end input include label ref item footnote caption par emph url bibliography bibitem nocite
    chapter section subsection paragraph title \\ abstract maketitle href else fi csname"""
)

VERBATIM = _words(
    """verbatim Verbatim BVerbatim LVerbatim spverbatim lstlisting minted comment filecontents CCSXML Sinput
    Soutput Scode pycode luacode tcblisting markdown"""
)
LISTINGS = _words("Verbatim BVerbatim LVerbatim lstlisting minted tcblisting")
PROGRAMS = _words("pycode luacode")
TABLES_FROM_FILES = _words(
    """csvreader csvautotabular csvautobooktabular csvautolongtable pgfplotstabletypeset pgfplotstableread
    DTLloaddb DTLloadrawdb"""
)
FLOATS = _words(
    """figure table algorithm wrapfigure wraptable sidewaysfigure sidewaystable SCfigure marginfigure
    listing deluxetable"""
)
NUMBERED_EQUATIONS = _words("equation align alignat gather multline eqnarray flalign")
TABLES = _words("tabular tabularx tabulary longtable tabu longtabu tblr longtblr supertabular xltabular")
INSIDE_A_SENTENCE = _words(
    """equation align alignat aligned gather gathered multline eqnarray displaymath math split cases array
    matrix pmatrix bmatrix vmatrix subequations flalign quote displayquote otherlanguage em small linenomath
    NoHyper color CJK"""
)
INLINE_LISTS = _words("inparaenum inparaitem enumerate* itemize* inlinelist inlineenum")
ENVIRONMENT_ARGUMENTS = {
    **_each(1, "tabular longtable tblr longtblr supertabular array minipage subfigure subtable multicols"),
    **_each(1, "alignat otherlanguage spacing adjustbox deluxetable color"),
    **_each(2, "tabular* tabularx tabulary xltabular wrapfigure wraptable adjustwidth list CJK"),
}
# Files of the TeX distribution that preambles load with `\input`.
DISTRIBUTION_FILES = _words("glyphtounicode epsf xy xypic psfig pdfcolor amssym amssym.def binhex ulem.sty")
PICTURES = (".pgf", ".pdf_tex", ".eps_tex", ".pstex_t", ".pdf_t", ".pdftex_t")
