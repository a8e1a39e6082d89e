"""Runs the command in this process, and reads a model back in words."""

from click.testing import CliRunner

from foreword.model import records
from foreword.model.store import Model
from foreword_server.cli.main import foreword


def run(*arguments, status=0):
    result = CliRunner().invoke(foreword, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def write(folder, files):
    """Saves {name: text or bytes}, and returns the paths."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [folder / name for name in files]


def built(folder, files, *options):
    run("build", *write(folder, files), "-o", folder / "model", *options)
    return Model.open(folder / "model")


def refusal(folder, files, *options, status=1):
    output = run("build", *write(folder, files), "-o", folder / "model", *options, status=status)
    assert not (folder / "model").exists()
    return output


def in_words(model, followers):
    if followers is None:
        return {}
    pairs = zip(followers.ids.tolist(), followers.counts.tolist(), strict=True)
    return {model.words[word]: count for word, count in pairs}


def record(model, context):
    return model.followers(tuple(map(model.id_of, context.split())))


def after(model, context):
    """{word: count} of what follows the context."""
    return in_words(model, record(model, context))


def count(model, word):
    return model.counts[model.id_of(word)]


def form(model, word, previous=None):
    return model.form(model.id_of(word), previous and model.id_of(previous))[0]


def contents(model):
    """Every n-gram's count and continuation count, and every context's summaries."""
    found = {
        (word,): (int(uses), int(continued))
        for word, uses, continued in zip(
            model.words, model.counts, model.continuations, strict=True
        )
        if uses
    }
    for order in range(2, model.order + 1):
        for key, _ in model.records(records.GRAMS[order]):
            ids = tuple(records.context_of(key))
            context, followers = tuple(model.words[word] for word in ids), model.followers(ids)
            found[(*context, None)] = followers.summary, followers.continuation_summary
            for word, *both in zip(
                followers.ids, followers.counts, followers.continuations, strict=True
            ):
                found[(*context, model.words[word])] = tuple(map(int, both))
    return found
