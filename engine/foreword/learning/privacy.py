"""Which files, sites and applications teach the profile nothing."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from pathspec import GitIgnoreSpec

from foreword.configuration import STOPPED
from foreword.learning.fields import KINDS, field_of

_SECRET_FILES = {
    "environment": ".env* *.env *.tfvars .dev.vars",
    "keys": """*.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdb *.kdbx *.ovpn
        id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_*_key authorized_keys wallet.dat""",
    "credentials": """credentials credentials.* secret.* secrets secrets.* *.secret *.secrets
        password.* *.passwords passwords/ client_secret* .s3cfg .boto .netrc _netrc .authinfo*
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

# Words in a file's name that say that it holds secrets, in any of the usual spellings.
_SECRET_WORDS = re.compile(
    r"""pass[ ]?(?:words?|phrases?|codes?) | passwd | passw(?:ort|örter|oerter) | kennw(?:ort|örter)
      | zugangsdaten | mots?[ ]de[ ]passe | contraseñas? | wachtwoord(?:en)? | credentials?
      | (?:recovery|backup|seed|secret|wallet|api|access|auth|private|licen[cs]e|product|wi[ ]?fi
          |wlan|ssh|master|encryption|mfa|otp|\bfa) [ ]?(?:keys?|codes?|phrases?|seeds?|tokens?)\b
      | \b(?:(?:recovery|seed)[ ]?words|log[ ]?ins|login[ ](?:details|info|data)|creds|pwds?|pws?
          |mnemonic|pin[ ]?(?:codes?|numbers?)|emergency[ ]kit|senhas?|пароли|пароль|identifiants)\b
      | ^(?:my[ ])?(?:secrets?|login|pins?|tokens?|keys|seed|fa|totp)
        (?:[ ](?:copy|old|new|backup|list|final))*+$
    """,
    re.VERBOSE,
)
# Words which show that such a file is an article about secrets, not a list of them.
_TITLE_WORDS = re.compile(
    r"""\b(?:how|why|what|when|should|is|are|an?(?=[ ]\w{3})|about|without|vs|versus|guide|tips
      |tutorial|review|essay|article|policy|policies|practices|history|future|choosing|hashing
      |strength|managers?(?![ ](?:export|backup))|reset[ ]flow|devices)\b|passwordless""",
    re.VERBOSE,
)
_LETTERS = re.compile(r"[^\W\d_]++")

# Temporary copies that tools make of secret files. Globs cannot express these names.
_TEMPORARY_COPY = re.compile(
    r"""/(?:tmp|temp|t)/ (?: \d{6,}/[^/]+ | tmp[^/]{8}\.(?:ya?ml|json) )$   # sops, ansible-vault
      | ^/(?:var|private/var|usr)/tmp/(?!(?:neo)?mutt-)[^/]+$           # sudoedit; no mail
    """,
    re.VERBOSE,
)
_BACKUP_SUFFIXES = re.compile(r"(?:\.(?:bak|old|orig|gz)|[~#]){1,3}$")
_SCHEME_AND_HOST = re.compile(r"(?i)(?P<scheme>[a-z][a-z0-9+.-]+):(?://(?P<host>[^/]*))?")
_NETWORK_ROOT = re.compile(r"^//++(?:\?/(?:unc/)?)?")
_DRIVE = re.compile(r"^/?([a-z]:)(?=/)")


def is_excluded(uri_or_path: str, patterns: Sequence[str]) -> bool:
    """True for the built-in secret files, and for files that match one of the writer's patterns.

    Patterns work as in a `.gitignore`, in any case and without `!`. One that starts with `/`,
    `~` or a drive names a place from the root, and any other matches in every folder.
    """
    if field := field_of(uri_or_path):
        return field.is_among(patterns) or bool(pattern_faults(patterns))
    try:
        globs = _compile((*_BUILT_IN, *patterns))
        names = _names(uri_or_path)
    except (ValueError, re.error):
        return True  # Learn nothing if a pattern or the name is invalid.
    names |= {_BACKUP_SUFFIXES.sub("", name) for name in names}
    return any(
        _TEMPORARY_COPY.search(name) or _names_a_secret(name) or globs.match_file(name)
        for name in names
    )


def pattern_faults(patterns: Sequence[str]) -> list[str]:
    faults = []
    for pattern in patterns:
        try:
            _compile((pattern,))
        except (ValueError, re.error):
            faults.append(f"The pattern {pattern!r} in learning.exclude is not valid.{STOPPED}")
    return faults


def _names_a_secret(path: str) -> bool:
    """True for "Passwords (1).txt" and "wifi-key.md", but not for "how-passwords-work.md"."""
    words = " ".join(_LETTERS.findall(PurePosixPath(path).stem))
    return bool(_SECRET_WORDS.search(words)) and not _TITLE_WORDS.search(words)


def _names(uri_or_path: str) -> set[str]:
    """The file's name as given, and with links followed."""
    prefix = _SCHEME_AND_HOST.match(uri_or_path)
    if not prefix:
        return _spellings(uri_or_path)
    path = unquote(re.split("[?#]", uri_or_path[prefix.end() :])[0])
    names = _spellings(path) if prefix["scheme"].lower() == "file" else {_plain(path)}
    if prefix["host"]:
        names.add(_plain(f"//{unquote(prefix['host'])}{path}"))
    return names


def _spellings(path: str) -> set[str]:
    if os.name != "nt" and _DRIVE.match(_plain(path)):
        return {_plain(path)}
    path = re.sub("^/(?=[a-zA-Z]:)", "", path)
    names = {os.path.abspath(path), os.path.realpath(path)}  # noqa: PTH100
    return set(map(_plain, {*names, path} if path.startswith("\\\\") else names))


def _plain(path: str) -> str:
    """One spelling for every system: `/c:/users/ann/café.md`, or `/nas/share` with a host."""
    path = normalize("NFC", path).lower().replace("\\", "/")
    return _DRIVE.sub(r"/\1", _NETWORK_ROOT.sub("/", path))


@lru_cache(maxsize=8)
def _compile(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(line for pattern in patterns for line in _lines(pattern))


def _lines(pattern: str) -> set[str]:
    pattern = pattern.strip().replace("\\", "/")
    if pattern.lower().startswith(KINDS):
        return set()
    if pattern.lower().startswith("file://"):
        pattern = unquote(pattern[len("file:") :])
    homes = {str(Path.home()), str(Path.home().resolve())} if pattern[:2] in ("~", "~/") else ()
    globs = {_plain(home + pattern[1:]) for home in homes} or {_plain(pattern)}
    return {g if g.startswith("/") else "**/" + g.removeprefix("./") for g in globs if g}
