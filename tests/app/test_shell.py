import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from qcog_widgets.app import NOTEBOOKS, WIDGET, shell
from qcog_widgets.app.course import lessons, read
from qcog_widgets.app.deck import is_deck
from qcog_widgets.app.links import Links
from qcog_widgets.app.markup import FAILED, Prose, output_html


def parse(html):
    return BeautifulSoup(html, "html.parser")


def render(folder, name):
    notebook = read(folder / f"{name}.ipynb")
    links = Links(folder / f"{name}.ipynb", ".html")
    return parse(shell.page(notebook, links, str, assets=""))


def test_lessons_are_in_reading_order_and_named_by_their_first_heading(small_course):
    assert [(lesson.name, lesson.title) for lesson in lessons(small_course)] == [
        ("index", "A course"),
        ("01_first", "The first"),
        ("02_second", "The second"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "# **Q & A**",
        "## Q & *A* ##\r\n",
        "Q & A\n=====",
        "<center><H1 id='top'>Q &amp; A</H1></center>",
        "```\n# a comment\n```\n![](attachment:lost.png)\n# Q & A",
    ],
)
def test_a_title_is_the_first_heading_however_it_is_written(tmp_path, text):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, tmp_path / "index.ipynb")
    assert render(tmp_path, "index").title.text == "Q & A"


def test_a_page_links_to_its_neighbours_and_its_sections(small_course):
    page = render(small_course, "01_first")
    assert page.body["data-qcog-lesson"] == "01_first"
    assert page.select_one("[rel=prev]")["href"] == "index.html"
    assert page.select_one("[rel=next]")["href"] == "02_second.html"
    links = [link["href"] for link in page.select(".qcog-contents a")]
    assert links == ["index.html", "#qcog-main", "#Two-words", "02_second.html"]
    assert page.select_one("h2#Two-words")
    assert not render(small_course, "index").select("[rel=prev]")
    assert not render(small_course, "02_second").select("[rel=next]")


def test_only_links_to_lessons_take_the_suffix(small_course):
    assert render(small_course, "index").main.a["href"] == "01_first.html#Two-words"
    assert render(small_course, "01_first").main.a["href"] == "https://example.org/a.ipynb"


@pytest.mark.parametrize(
    ("html", "expected", "files"),
    [
        ("<A title='a > b' HREF='./index.ipynb?x#y'>", 'href="index.html?x#y"', []),
        ('<a href="pictures/../02_second.ipynb">', 'href="02_second.html"', []),
        ('<img alt="src=marks.csv" src="a%20b.JPG">', 'src="a%20b.JPG"', ["a b.JPG"]),
        ("<video poster=c.jpeg data-src=marks.csv>", 'poster="c.jpeg"', ["c.jpeg"]),
        ('<a href="/join"><a href="mailto:a@b.c">', '"/join"><a href="mailto:a@b.c"', []),
        ('<code>&lt;img src="marks.csv"&gt;</code>', "&lt;img", []),
    ],
)
def test_addresses_as_people_write_them(small_course, html, expected, files):
    links = Links(small_course / "index.ipynb", ".html")
    assert expected in links.rewrite(html)
    assert (list(links.files), links.dead) == (files, {})


def test_a_file_goes_inside_a_page_that_has_no_other_way_to_serve_it(small_course):
    links = Links(small_course / "index.ipynb", ".ipynb", embed=True)
    link = parse(links.rewrite('<a href="d.pdf">')).a
    assert (link["href"], link["download"]) == ("data:application/pdf;base64,ZC5wZGY=", "d.pdf")


def test_an_exercise_with_code_says_where_to_run_it_and_a_lab_is_a_download(tmp_path):
    (tmp_path / "labs").mkdir()
    (tmp_path / "labs" / "one.ipynb").touch()
    text = "**5. Try (optional, with code).** Fit it.\n\nSee [the lab](labs/one.ipynb)."
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, tmp_path / "index.ipynb")
    exercise, lab = render(tmp_path, "index").select(".qcog-prose p")
    assert "Fit it. Run this in the lesson’s notebook" in exercise.text
    assert lab.a.attrs == {"href": "labs/one.ipynb", "download": ""}


def test_only_tagged_code_is_in_the_page_and_it_is_folded(small_course):
    page = render(small_course, "01_first")
    [code] = page.select("details.qcog-code:not([open])")
    assert code.pre.text.strip() == "print('product', 6 * 7)"
    assert "hidden_name" not in str(page)


def test_equations_become_mathml():
    html = parse(Prose().html(r"If $a_1 < b_2$: $$\begin{aligned}x&=1\\y&=2\end{aligned}$$"))
    inline, block = html.select("math")
    assert inline.text == "a1<b2"
    assert block["display"] == "block"
    assert [row.text for row in block.select("mtr")] == ["x=1", "y=2"]


@pytest.mark.parametrize("dollar", [r"\$", r"\\$"])
def test_money_is_not_mathematics(dollar):
    html = Prose().html(f"Win {dollar}200 or lose {dollar}100")
    assert html.strip() == "<p>Win $200 or lose $100</p>"


def test_a_lost_attachment_spoils_only_its_picture():
    prose = Prose()
    prose.attachments = {"a.png": {"image/png": "AA=="}}
    pictures = parse(prose.html("![](attachment:a.png) ![](attachment:b.png)")).select("img")
    assert [picture["src"] for picture in pictures] == ["data:image/png;base64,AA==", "b.png"]


def test_a_faulty_equation_is_marked_and_stays_text():
    assert (
        parse(Prose().html(r"$\nonsense <b>$")).select_one(".math-core-error").text.endswith("<b>")
    )


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (new_output("stream", text="a <b>"), '<pre tabindex="0">a &lt;b&gt;</pre>'),
        (new_output("stream", name="stderr", text="/a/path.py: warning"), ""),
        (new_output("error", ename="E", evalue="v", traceback=["source"]), FAILED),
        (new_output("display_data", {"text/plain": "<i>"}), '<pre tabindex="0">&lt;i&gt;</pre>'),
        (new_output("display_data", {"text/plain": "x", "text/html": "<i>x</i>"}), "<i>x</i>"),
        (new_output("display_data", {"text/markdown": "*x*"}), "<p><em>x</em></p>\n"),
        (
            new_output("display_data", {"image/png": "AA==", "text/plain": 'a "plot"'}),
            '<img src="data:image/png;base64,AA==" alt="a &#34;plot&#34;">',
        ),
        (
            new_output("display_data", {WIDGET: {"model_id": "a"}, "image/png": "AA=="}),
            '<div class="qcog-widget"><b></b></div>',
        ),
    ],
)
def test_outputs(output, expected):
    assert output_html([output], lambda model_id: "<b></b>") == expected


@pytest.mark.parametrize("name", [lesson.name for lesson in lessons()])
def test_every_lesson_renders_whole(name):
    page = render(NOTEBOOKS, name)
    assert [error["title"] for error in page.select(".math-core-error")] == []
    assert len(page.select("h1")) == 1 or is_deck(read(NOTEBOOKS / f"{name}.ipynb").cells)
    for code in page.select("pre, code"):
        code.decompose()
    # Markdown and LaTeX are not read inside a block of HTML that lacks its blank lines.
    assert [line for line in page.main.text.splitlines() if "**" in line or "\\" in line] == []
    for image in page.select("main img:not([src^='data:'])"):
        assert (NOTEBOOKS / image["src"]).is_file()
    for link in page.select("main a[href]:not([href*=':'])"):
        target, _, anchor = link["href"].partition("#")
        if link.has_attr("download"):
            continue
        other = target.removesuffix(".html") or name
        assert (NOTEBOOKS / f"{other}.ipynb").is_file(), link
        assert not anchor or render(NOTEBOOKS, other).find(id=anchor), link
