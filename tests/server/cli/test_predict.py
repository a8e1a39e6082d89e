import json
import os
from html.parser import HTMLParser

import pytest


def test_table_has_word_probability_and_source(cli):
    header, _, first, *rest = cli("predict", "I am looking forward ").stdout.splitlines()
    assert header.split() == ["Word", "Probability", "Source"]
    word, probability, source = first.split()
    assert (word, probability[-1], source[1:], len(rest)) == ("to", "%", "-gram", 5)


def test_json_is_a_list_best_first(cli):
    found = json.loads(cli("predict", "We went to ", "-n", 30, "--json").stdout)
    assert [list(item) for item in found] == [["word", "probability", "source"]] * 30
    assert found == sorted(found, key=lambda item: -item["probability"])


@pytest.mark.slow
def test_it_says_so_when_it_has_nothing(cli):
    assert "No suggestions" in cli("predict", "`co").stdout
    assert json.loads(cli("predict", "`co", "--json").stdout) == []


def test_text_may_begin_with_a_dash(cli):
    assert json.loads(cli("predict", "- Thank you very ", "--json").stdout)[0]["word"] == "much"


def test_a_built_model_and_the_profile_are_used(cli, tmp_path):
    (tmp_path / "corpus.txt").write_text("The heron eats eels. The heron eats eels daily.")
    (tmp_path / "own.txt").write_text("My heron eats quince.")
    cli("build", tmp_path / "corpus.txt", "-o", tmp_path / "model")
    ask = "predict", "The heron eats ", "--json", "--model", tmp_path / "model"
    assert json.loads(cli(*ask).stdout)[0]["word"] == "eels"
    cli("profile", "learn", tmp_path / "own.txt")
    assert [item["word"] for item in json.loads(cli(*ask).stdout)[:2]] == ["quince", "eels"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--set", "smoothing=smooth"], "kneser-ney"),
        (["--set", "smothing=katz"], "Did you mean smoothing"),
        (["--set", "katz"], "KEY=VALUE"),
        (["--model", "nowhere"], "nowhere"),
        (["--html", "no/such/page.html"], "cannot be written"),
    ],
)
def test_bad_input_names_its_cause(cli, tmp_path, arguments, cause):
    assert cause in cli("predict", "We ", *arguments, status=1, cwd=tmp_path).stderr


def test_it_works_under_the_c_locale(cli):
    environment = os.environ | {"LC_ALL": "C"}
    assert "wouldn’t" in cli("predict", "I don’t, he wouldn", env=environment).stdout


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_html_is_self_contained_and_keeps_text_as_text(cli, tmp_path):
    text = "<script>alert($x)</script> & <img src=x>\n\nWe went to "
    cli("predict", text, "--html", tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    page = Page(html)
    assert text in page.text
    assert not [tag for tag, attrs in page.tags if tag == "script" or {"src", "href"} & set(attrs)]
    assert sum("bar" in attrs.get("class", "") for _, attrs in page.tags) == 6
    assert sum("title" in attrs for _, attrs in page.tags) == 50
    assert cli("predict", text, "--html").stdout == html
