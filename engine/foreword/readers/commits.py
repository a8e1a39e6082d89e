"""The commit messages of a Git repository."""

import io
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from foreword.errors import ForewordError
from foreword.readers.senders import Sender

_LOG = (
    *("log", "--exclude=refs/stash", "--exclude=refs/notes/*", "--all", "--no-merges", "--reverse"),
    # A repository's own settings could name any program as the one that checks signatures.
    *("--no-show-signature", "--encoding=UTF-8", "-z", "--format=%an%n%ae%n%B"),
)
_WRITTEN_BY_GIT = re.compile(
    r'^(?:Revert ".*|Reapply ".*|(?:fixup|squash|amend)! .*|This reverts commit .*'
    r"|\(cherry picked from commit .*|git-svn-id: .*)",
    re.MULTILINE,
)
_CHUNK_CHARACTERS = 1 << 16


def configured_address(repository: Path) -> str:
    """The address under which the user commits there, if any."""
    with _git(repository, "config", "user.email") as git:
        return git.communicate()[0].decode(errors="replace").strip().lower()


def read_commits(repository: Path) -> Iterator[tuple[Sender, str]]:
    """Oldest first, from all branches."""
    with _git(repository, *_LOG) as git:
        assert git.stdout
        log, rest = io.TextIOWrapper(git.stdout, "utf-8", "replace"), ""
        while chunk := log.read(_CHUNK_CHARACTERS):
            *commits, rest = (rest + chunk).split("\0")
            for commit in commits:
                name, address, message = f"{commit}\n\n".split("\n", 2)
                yield Sender(name.lower(), address.lower()), _WRITTEN_BY_GIT.sub("", message)
    if git.returncode:
        raise ForewordError(f"Git cannot read {repository}. Run `git log` there to see why.")


def _git(repository: Path, *arguments: str) -> subprocess.Popen[bytes]:
    folder = repository.parent if repository.name == ".git" else repository
    try:
        return subprocess.Popen(
            ["git", "-C", folder, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError:
        raise ForewordError(f"Reading the commits in {repository} needs Git on PATH.") from None
