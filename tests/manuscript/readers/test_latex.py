import pytest

from tests.manuscript.support import keys, place, read, reasons, wording

CITING = {
    r"\cite{a, b}\citep*[see][p.~3]{c} \Citet{d} \citeauthor{e}\citeyearpar{e}": "a b c d e e",
    r"\parencites(all)()[see][1]{a}[{[x]} \ref{y}]{b} {\em text} \autocite{c}": "a b c",
    r"\textcites{a}{b} {two words}": "a b",
    r"\citelist{\cite{a} \cite{b}*{Chapter 18}} \citelist{c}{publisher} \ocite{d}": "a b c d",
    r"\volcite[see]{2}[5]{a} \citefield{b}{title} \footcite[3]{c} \fullcite{d}": "a b c d",
    r"\citeA<e.g.,>[p.~2]{a} \citeNP{b} \shortciteA{c} \onlinecite{d} \newcite{e}": "a b c d e",
    r"\textcquote[5]{a}{Words} \foreignblockcquote{french}{b}{Mots}": "a b",
    r"\begin{displaycquote}[5]{a}Words\end{displaycquote}": "a",
    "\\cite{a,% b,\n  c,\n}\\citep [p. 2]\n {d}": "a c d",
    r"\citep[as \citealt{a} says]{b}": "b a",
    r"\cite{doi:10.1/x_y,O'Neil+2020,Müller}": "doi:10.1/x_y O'Neil+2020 Müller",
    r"\citegen{a} \possessivecite{b} \citesupp{c}": "a b c",
    r"\newcommand{\see}[2][]{(\citealp[#1]{#2})}\see{a}\see[p. 1]{b,c}": "a b c",
    r"\def\poss#1{\citeauthor{#1}'s (\citeyear{#1})}\poss{a} \poss{a}": "a a",
    r"\let\old\cite\renewcommand{\cite}[1]{[\old{#1}]}\cite{a}\old{b}": "a b",
    r"\newcommand\cp{\protect\citep}\cp[1]{a}": "a",
    r"\NewDocumentCommand{\src}{s O{} m}{\IfBooleanTF{#1}{\citet{#3}}{\citep[#2]{#3}}}\src*[2]{a}": "a",
    r"\newcommand{\ito}{Ito~\cite{a}}\newcommand{\both}{\ito{} and \ito}\ito": "a",
    r"\newcommand{\key}{a}\cite{\key}": "a",
    r"\section[Short \cite{a}]{Long \cite{a}}\caption[x \cite{b}]{y \cite{b}}": "a b",
    r"\begin{theorem}[\cite{a}]\end{theorem}\item[\cite{b}] 5\% \cite{c}": "a b c",
    r"\href{http://x.org/a%20b}{see \cite{a}} \footnote{\url{http://x.org/%7e} \cite{b}}": "a b",
    r"\newif\iflong\longtrue\iflong\cite{a}\else\cite{b}\fi \iffalse\cite{c}\else\cite{d}\fi": "a d",
    r"\newtoggle{x}\iftoggle{x}{\cite{a}}{\cite{b}}\toggletrue{x}\iftoggle{x}{\cite{c}}{}": "b c",
    r"\setboolean{x}{false}\ifthenelse{\boolean{x}}{\cite{a}}{}\ifthenelse{1=1}{\cite{b}}{}": "b",
    r"\if0 \cite{a} \fi \if0\blind \cite{b} \fi": "b",
    r"\newcites{S}{More}\citeS{a}\citepS{b}\nociteS{c} \maskciteA{d} \bibentry{e}": "a b d e",
    r"\cite{[See ][ for more]a,*[{x, y}] [{}] b}": "a b",
    r"\def\ct[#1]#2{\cite[#1]{#2}}\ct[3]{a}\newcommandx{\src}[2][1=]{\cite[#1]{#2}}\src{b}": "a b",
    r"\DeclareCiteCommand{\of}{}{}{}{}\of{a}\DeclareMultiCiteCommand{\many}{\cite}{;}\many{b}{c}": "a b c",
    r"\ifarxiv\else\end{document}\fi \cite{a}": "a",
    r"\MakeShortVerb{\|}Type |\cite{a}| or |%|, \cite{b} \DeleteShortVerb{\|}|\cite{c}|": "b c",
    r"\DefineShortVerb{\+}\lstMakeShortInline[style=x]!+\cite{a}+ !\cite{b}! \cite{c}": "c",
    r"\MakeShortVerb*\|$a|b$ \cite{a} $c|d$ \begin{tabular}{|l}\cite{b}|\cite{c}|\end{tabular}": "a b",
    r"|\cite{a}| \MakeShortVerb{\|} one | \cite{b}": "a b",
    r"line\\% \cite{a}" + "\n" + r"\cite{b}": "b",
}
SILENT = [
    r"\bstctlcite{IEEEexample:BSTcontrol} \string\cite{a} \detokenize{\cite{b}}",
    r"\newif\ifdraft\newcommand{\note}[1]{\ifdraft(#1)\fi}\note{\cite{a}}",
    r"\newtoggle{draft}\newcommand{\note}[1]{\iftoggle{draft}{#1}{}}\note{\cite{a}}",
    r"\newenvironment{off}{\comment}{\endcomment}\begin{off}\cite{a}\end{off}",
    r"\NewEnviron{off}{}\begin{off}\cite{a}\end{off}\newminted{c}{}\begin{ccode}\cite{b}\end{ccode}",
    r"\newif\ifshort\shorttrue\ifshort\end{document}\fi \cite{a}",
    r"% \cite{a}",
    r"\verb|\cite{a}| \lstinline{\cite{b}} \mintinline{tex}|\cite{c}|",
    "\\begin{verbatim}\n\\cite{a} {\n\\end{verbatim}\\begin{comment}\\cite{b}\\end{comment}",
    r"\excludecomment{draft}\begin{draft}\cite{a}\end{draft}",
    r"\nocite{a}\nocite{*}\setcitestyle{round}\citestyle{nature}\defcitealias{a}{A}",
    r"\newcommand{\unused}{\cite{a}}\newenvironment{x}[1]{\cite{b}}{\cite{c}}",
    r"\newcommand{\hide}[1]{}\hide{\cite{a}} \deleted{\cite{b}} \todo{add \cite{c}}",
    r"\iffalse \ifx\a\b \fi \cite{a} \fi",
    r"\end{document} \cite{a}",
    r"\cite{} \citeneeded{soon} \needcite{x} \excite{a} \citetext{private note} \cite",
    r"\newcommand{\mycite}[1]{[#1]}\mycite{later}",
    r"\DeclareCiteCommand{\cite}{}{}{}{}\patchcmd{\citet}{a}{\cite{b}}{}{}",
]
WORDING = {
    r"\NewDocumentCommand{\t}{s m}{\IfBooleanTF{#1}{#2!}{#2}}\t{one} \t*{two}": "one two!",
    r"\NewDocumentCommand{\t}{o m}{#2\IfValueT{#1}{ (#1)}}\t{one} \t[x]{two}": "one two (x)",
    r"\newcommand{\t}[2][]{\ifthenelse{\equal{#1}{}}{#2}{#2 #1}}\t{one} \t[x]{two}": "one two x",
    r"\acrodef{ml}[ML]{learning}\Ac{ml}, \acsp{ml}\acresetall, \ac{ml}": "learning (ML), MLs, learning (ML)",
    r"\newglossaryentry{c}{name={house cat}}\glspl{c} \gls{g:x}": "house cats ? | name=house cat",
    r"Both \begin{enumerate*}\item one and \item two\end{enumerate*} hold": "Both ? one and ? two hold",
    r"\subfloat[Left]{\includegraphics{x}}It \begin{color}{red}rose\end{color} so": "It rose so | Left",
    r"\twocolumn[A claim]\cite{a}*{Theorem 2} $\bar x$": "[A claim]^ x",
    r"A \emph{very} \textbf{bold}~claim, {\it 5\%}~\cite{a}.": "A very bold claim, 5% ^.",
    r"M\"uller, Gar\c{c}on, na\"{\i}ve, \v Sime, ": "Müller, Garçon, naïve, Šime,",
    r"Gau\ss{} \AA ngstr{\"o}m": "Gauß Ångström",
    r"``Quoted'' 1--2 --- \enquote{so} \ldots\ R\&D": "“Quoted” 1–2 — “so” … R&D",
    r"$p \leq 0.05$, \(\alpha_{i}^2\), \SI{5}{\milli\metre}": "p ≤ 0.05, αi2, 5 mm",
    "one % gone\n  two%\nthree\n%\nfour\n\nfive %\n\nsix": "one twothree four | five | six",
    r"Host\footnote{Note \cite{a}.} goes on.\par Next": "Host goes on. | Note ^. | Next",
    r"See Figure~\ref{f}\label{x}\index{word}, \textcolor{red}{red} \unknown.": "See Figure ?, red ?.",
    r"\newcommand{\sys}{\textsc{Orchis}\xspace}\sys works, \other[x=1]{kept}": "Orchis works, kept",
    r"It \begin{figure}[t]\includegraphics{x}\caption{Cap}\end{figure} goes on": "It goes on | Cap",
    r"\section*{Title}\begin{itemize}\item One\item[Two] x\end{itemize}": "Title | One | Two x",
    r"\begin{tabular}{l|c}a & b\\[2pt]c & d\end{tabular}e\\f": "a b | c d | e f",
    r"\newacronym{ml}{ML}{machine learning}\gls{ml}, \gls{ml}": "machine learning (ML), ML",
    r"""\usepackage[ngerman]{babel}Gr"o"se""": "Größe",
    r"\replaced{new}{old} \added[id=A]{more}": "new more",
    r"\begin{thebibliography}{9}\bibitem{a} Not prose.\end{thebibliography}End": "End",
}


@pytest.mark.parametrize(("source", "expected"), CITING.items())
def test_citations(folder, source, expected):
    assert keys(read(folder, "main.tex", source)) == expected


@pytest.mark.parametrize("source", SILENT)
def test_near_misses(folder, source):
    manuscript = read(folder, "main.tex", source)
    assert (keys(manuscript), manuscript.unread) == ("", [])


@pytest.mark.parametrize(("source", "expected"), WORDING.items())
def test_wording(folder, source, expected):
    assert wording(read(folder, "main.tex", source)) == expected


def test_positions_lead_to_the_call_of_a_macro(folder):
    source = "\\newcommand{\\see}[1]{see \\cite{#1,fixed}}\r\nFirst \\emph{word}\r\n  \\see{a, b}"
    manuscript = read(folder, "main.tex", source)
    assert [place(each.position) for each in manuscript.citations] == [
        "main.tex:3:8",
        "main.tex:3:11",
        "main.tex:3:3",
    ]
    assert place(manuscript.position(manuscript.prose.index("ord"))) == "main.tex:2:14"


def test_a_footnote_knows_its_host(folder):
    manuscript = read(folder, "main.tex", r"Before.\par Claim\footnote{\citet{a}} end \citep{b}.")
    host, note = manuscript.citations
    assert (host.host, host.textual, note.textual) == (None, False, True)
    assert manuscript.prose[: note.host].endswith("Claim")


def test_comments_labels_and_unused_arguments_can_hold_markers(folder):
    source = "\\newcommand{\\claim}[2]{#2}A\\label{one} % two\n\\claim{three}{B}"
    assert [aside.text for aside in read(folder, "main.tex", source).asides] == ["one", " two", "three"]


def test_includes(folder):
    folder.write("p/a.tex", r"\cite{a}\endinput \cite{no}")
    folder.write("p/my parts/é.v2.tex", r"\cite{b}")
    folder.write("p/ch/one.tex", r"\cite{c}\input{two}\subimport{deep/}{three}")
    folder.write("p/ch/two.tex", r"\cite{d}")
    folder.write("p/ch/deep/three.tex", r"\cite{e}")
    folder.write("p/sub.tex", r"\documentclass[main]{subfiles}\begin{document}\cite{f}\end{document}")
    folder.write(
        "p/style.sty", r"\newcommand{\src}[1]{\cite{#1}}\renewcommand{\emph}[1]{}\addbibresource{r.bib}"
    )
    folder.write("p/r.bib", "")
    main = r"""\usepackage{style,other}\def\dir{my parts}\input a \include{\dir/é.v2}\import{ch/}{one}
        \subfile{sub}\input{glyphtounicode}\IfFileExists{no.tex}{\input{no}}{}\emph{\src{g}}"""
    manuscript = read(folder, "p/main.tex", main)
    assert (keys(manuscript), manuscript.unread) == ("a b c d e f g", [])
    assert manuscript.bibliographies == [folder.path / "p/r.bib"]
    assert place(manuscript.citations[4].position) == "three.tex:1:7"


def test_what_cannot_be_followed_is_named(folder):
    (folder.path.parent / "outside.tex").write_text(r"\cite{secret}")
    manuscript = read(
        folder, "main.tex", "\\input{gone}\n\\input{../outside}\\cite{a}\\bibliography{IEEEabrv,lost}"
    )
    assert keys(manuscript) == "a"
    assert reasons(manuscript.unread) == [
        "the included file `gone` was not found",
        "the included file `../outside` is outside the project",
    ]
    assert place(manuscript.unread[1].position) == "main.tex:2:1"
    assert reasons(manuscript.unread_bibliographies) == ["the bibliography `lost.bib` was not found"]


def test_an_absent_file_of_definitions_hides_no_sentence(folder):
    source = r"\documentclass{book}\input{macros}\input{abstract}\begin{document}\input{body}"
    manuscript = read(folder, "main.tex", source)
    assert reasons(manuscript.unread_preamble) == ["the included file `macros` was not found"]
    assert [reason.split("`")[1] for reason in reasons(manuscript.unread)] == ["abstract", "body"]


def test_an_include_cycle_reads_each_file_once(folder):
    folder.write("b.tex", r"\cite{b}\input{main}\input{b}")
    assert keys(read(folder, "main.tex", r"\cite{a}\input{b}")) == "a b"


def test_unbalanced_braces_lose_no_citation(folder):
    assert (
        keys(read(folder, "main.tex", r"}} \cite{a} \footnote{\emph{open \cite{b} \section{x \cite{c}"))
        == "a b c"
    )


def test_the_bbl_stands_in_for_an_absent_bib(folder):
    bbl = folder.write("main.bbl", "")
    manuscript = read(folder, "main.tex", r"\bibliography{refs}")
    assert (manuscript.bibliographies, manuscript.unread_bibliographies) == ([bbl], [])


def test_entries_inside_the_manuscript(folder):
    source = r"""\begin{filecontents*}[force]{\jobname.bib}
        @book{a, title={T}}
        \end{filecontents*}\bibliography{\jobname}
        \begin{thebibliography}{9}
        \bibitem[{Ito et~al.}(2020)]{b} Ito. \doi{10.1234/b\_1}.
        % \bibitem{old} doi:10.1234/old
        \end{thebibliography}"""
    manuscript = read(folder, "main.tex", source)
    assert [(each.key, each.line, each.doi) for each in manuscript.entries] == [
        ("a", 2, None),
        ("b", 5, "10.1234/b_1"),
    ]
    assert not manuscript.unread_bibliographies


def test_sweave_chunks_are_code(folder):
    manuscript = read(folder, "main.Rnw", "<<a>>=\nx %in% '\\cite{no}'\n@\nIt is \\Sexpr{x} \\cite{a}")
    assert (wording(manuscript), place(manuscript.citations[0].position)) == ("It is ? ^", "main.Rnw:4:23")


@pytest.mark.parametrize(
    "source",
    [
        r"\newcites{S}{More}\bibliographyS{r}",
        r"\begin{refsection}[r.bib]\end{refsection}",
        r"\newrefsection[r.bib]",
        r"\begin{btSect}{r}\end{btSect}",
        r"\begin{btSect}[plain]{r}\end{btSect}",
        r"\defaultbibliography{r}",
    ],
)
def test_further_bibliographies(folder, source):
    file = folder.write("r.bib", "")
    assert read(folder, "main.tex", source).bibliographies == [file]


@pytest.mark.parametrize(
    "source",
    [
        r"\begin{thebibliography}{9}\input{items}\bibitem{b} B\end{thebibliography}",
        r"\def\one#1{\bibitem{#1}}\begin{thebibliography}{9}\one{a} A \bibitem{b} B\end{thebibliography}",
        r"\begin{biblist}\bib{a}{book}{title={A}}\bib{b}{book}{}\end{biblist}",
        r"\begin{references}\bibitem{a}\bibitem[B]{b}\end{references} ",
    ],
)
def test_other_reference_lists(folder, source):
    folder.write("items.tex", r"\bibitem{a} A")
    manuscript = read(folder, "main.tex", source)
    assert ([each.key for each in manuscript.entries], wording(manuscript)) == (["a", "b"], "")


def test_a_class_can_load_packages_and_set_the_input_path(folder):
    folder.write("own.cls", r"\RequirePackage{sub}\def\input@path{{parts/}}")
    folder.write("sub.sty", r"\RequirePackage{sub}\newcommand{\src}[1]{\cite{#1}}")
    folder.write("parts/one.tex", r"\src{a}")
    assert keys(read(folder, "main.tex", r"\documentclass{own}\input{one}")) == "a"


def test_a_command_that_never_names_a_key_does_not_cite(folder):
    folder.write("r.bib", "@misc{a,}")
    source = r"\tocite{survey} \citegen{a} \citegen{typo} \upcite{ash2020} \bibliography{r}"
    assert keys(read(folder, "main.tex", source)) == "a typo ash2020"


def test_a_package_hides_text_only_by_a_sole_definition(folder):
    folder.write("own.sty", r"\def\hide#1{}\def\thank#1{#1}\DeclareOption{blind}{\def\thank#1{}}")
    assert keys(read(folder, "main.tex", r"\usepackage{own}\hide{\cite{a}}\thank{\cite{b}}")) == "b"
