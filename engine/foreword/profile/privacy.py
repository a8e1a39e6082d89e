"""Which files teach the profile nothing."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from pathspec import GitIgnoreSpec

from foreword.configuration import STOPPED

_SECRET_FILES = {
    "environment": ".env* *.env *.tfvars .dev.vars",
    "keys": """*.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdb *.kdbx *.ovpn
        id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_*_key authorized_keys wallet.dat""",
    "credentials": """credentials credentials.* secret.* secrets secrets.* *.secret *.secrets
        password.* *passwords *passwords.* *recovery?codes* *backup?codes* *seed?phrase*
        api?key.* api?keys.* client_secret* .s3cfg .boto .netrc _netrc .authinfo*
        .pgpass .my.cnf .npmrc .pypirc .git-credentials .htpasswd .vault?pass* .vault-token
        vault.y*ml""",
    "encrypted": "*.gpg *.pgp *.asc *.age *.enc *.gpg.* *.age.* *.enc.* *.sops.* *.vault",
    "folders": """.ssh/ .gnupg/ .aws/ .azure/ .kube/ .docker/ .password-store/ .passage/ .secrets/
        **/.config/gcloud/ **/.config/sops/ **/gopass/stores/""",
    # Password managers decrypt into memory-backed folders where the system has them.
    "decrypted copies": """/dev/shm/ /run/shm/ /run/secrets/ pass.??????*/ passage.??????*/
        gopass-*/ ansible-local-*/ **/.ansible/tmp/ kubectl-edit-*""",
}
_BUILT_IN = tuple(pattern for group in _SECRET_FILES.values() for pattern in group.split())

# Names that only a temporary folder makes suspect, and that globs cannot spell.
_TEMPORARY_COPY = re.compile(
    r"""/(?:tmp|temp|t)/ (?: \d{6,}/[^/]+ | tmp[^/]{8}\.(?:ya?ml|json) )$   # sops, ansible-vault
      | ^/(?:var|private/var|usr)/tmp/(?!(?:neo)?mutt-)[^/]+$           # sudoedit; no mail
    """,
    re.VERBOSE,
)
_BACKUP_SUFFIXES = re.compile(r"(?:\.(?:bak|old|orig|gz)|[~#]){1,3}$")
_SCHEME_AND_HOST = re.compile(r"[a-z][a-z0-9+.-]+:(?://[^/]*)?", re.IGNORECASE)
_DRIVE = re.compile(r"^/?([a-z]:)(?=/)")


def is_excluded(uri_or_path: str, patterns: Sequence[str]) -> bool:
    """True for the built-in secret files, and for files that match one of the writer's patterns.

    Patterns work as in a `.gitignore`, in any case and without `!`. One that starts with `/`,
    `~` or a drive names a place from the root, and any other matches in every folder.
    """
    try:
        globs = _compile((*_BUILT_IN, *patterns))
        names = _names(uri_or_path)
    except (ValueError, re.error):
        return True  # Privacy fails closed on a broken pattern or an impossible name.
    names |= {_BACKUP_SUFFIXES.sub("", name) for name in names}
    return any(_TEMPORARY_COPY.search(name) or globs.match_file(name) for name in names)


def pattern_faults(patterns: Sequence[str]) -> list[str]:
    faults = []
    for pattern in patterns:
        try:
            GitIgnoreSpec.from_lines(_lines(pattern))
        except (ValueError, re.error):
            faults.append(f"The pattern {pattern!r} in learning.exclude is not valid.{STOPPED}")
    return faults


def _names(uri_or_path: str) -> set[str]:
    """The file's name as given, and with links followed."""
    if prefix := _SCHEME_AND_HOST.match(uri_or_path):
        path = unquote(re.split("[?#]", uri_or_path[prefix.end() :])[0])
        return _spellings(path) if prefix[0].lower().startswith("file:") else {_plain(path)}
    return _spellings(uri_or_path)


def _spellings(path: str) -> set[str]:
    if os.name != "nt" and _DRIVE.match(_plain(path)):
        return {_plain(path)}
    path = re.sub("^/(?=[a-zA-Z]:)", "", path)
    return {_plain(os.path.abspath(path)), _plain(os.path.realpath(path))}  # noqa: PTH100


def _plain(path: str) -> str:
    """One spelling for every system: `/c:/users/ann/café.md`."""
    return _DRIVE.sub(r"/\1", normalize("NFC", path).lower().replace("\\", "/"))


@lru_cache(maxsize=8)
def _compile(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(line for pattern in patterns for line in _lines(pattern))


def _lines(pattern: str) -> set[str]:
    pattern = pattern.strip().replace("\\", "/")
    homes = {str(Path.home()), str(Path.home().resolve())} if pattern[:2] in ("~", "~/") else ()
    globs = {_plain(home + pattern[1:]) for home in homes} or {_plain(pattern)}
    return {g if g.startswith("/") else "**/" + g.removeprefix("./") for g in globs if g}
