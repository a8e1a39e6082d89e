"""Turns the events of an XML or HTML parser into plain paragraphs, without building a tree."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeAlias

from foreword.text.cues import is_heading
from foreword.text.masks import GAP

Attributes: TypeAlias = Mapping[str, str]

_BLANK_LINES = re.compile(r"\n{3,}")
_RUN = re.compile(r"\S+")


class Role(Enum):
    INLINE = auto()
    LINE = auto()
    """Starts and ends a line."""
    PARAGRAPH = auto()
    CELL = auto()
    """A paragraph. If it names a secret, the rest of its table is skipped."""
    QUOTATION = auto()
    """Its lines are given with ">" in front."""
    NOTE = auto()
    """Stands in the middle of a sentence without being part of it, and is moved to the end."""
    CODE = auto()
    """Part of the sentence, but no words."""
    INSERTION = auto()
    """A tracked change by somebody else. Each of its words becomes a gap."""
    SKIPPED = auto()


class Paragraphs:
    """An lxml parser target. A format gives each element a role, or the text that it stands for."""

    table_name = "table"

    def __init__(self) -> None:
        self.open: list[str] = []
        """The names of the open elements, without their namespaces."""
        self.insertions = 0
        """How many insertions by other people are open."""
        self._cell_start: int | None = None
        self._roles: list[Role | str] = []
        self._skipped_from: int | None = None
        self._texts: list[list[str]] = [[]]
        """The main text, and one for each open quotation or note."""
        self._notes: list[str] = []

    def role_of(self, name: str, attributes: Attributes) -> Role | str:
        raise NotImplementedError

    def skip_enclosing(self, name: str) -> None:
        """Skips the rest of the innermost open element of that name."""
        if name in self.open:
            self._skipped_from = len(self.open) - 1 - self.open[::-1].index(name)

    def write(self, text: str) -> None:
        if text and self._skipped_from is None:
            self._texts[-1].append(text)

    def start(self, tag: str, attributes: Attributes) -> None:
        name = tag.rpartition("}")[2]
        role = self.role_of(name, attributes) if self._skipped_from is None else Role.INLINE
        if role is Role.QUOTATION and len(self._texts) > 1:
            role = Role.PARAGRAPH  # Its lines will be marked by the outer one.
        if role is Role.SKIPPED or role is Role.CODE:
            self.write(GAP if role is Role.CODE else "")
            self._skipped_from = len(self.open)
        elif role is Role.QUOTATION or role is Role.NOTE:
            self._texts.append([])
        elif role is Role.INSERTION:
            self.insertions += 1
        elif role is Role.CELL:
            self._separate(Role.PARAGRAPH)
            self._cell_start = len(self._texts[-1])
        elif isinstance(role, str):
            self.write(role)
        elif role is not Role.INLINE:
            self._separate(role)
        self.open.append(name)
        self._roles.append(role)

    def end(self, _tag: str) -> None:
        if not self.open:
            return
        self.open.pop()
        role = self._roles.pop()
        if self._skipped_from == len(self.open):
            self._skipped_from = None
        if role is Role.NOTE:
            self._notes.append("".join(self._texts.pop()))
        elif role is Role.QUOTATION:
            lines = _tidied("".join(self._texts.pop())).split("\n")
            self.write("\n\n> " + "\n> ".join(lines) + "\n\n")
        elif role is Role.INSERTION:
            self.insertions -= 1
        elif role is Role.CELL:
            self._end_cell()
        elif role is Role.LINE or role is Role.PARAGRAPH:
            self._separate(role)

    def data(self, text: str) -> None:
        if self._skipped_from is None:
            before = self._texts[-1]
            if text.strip(" \t\r\n") or (before and not before[-1].endswith("\n")):
                text = text.replace("\n", " ")
                before.append(_RUN.sub(GAP, text) if self.insertions else text)

    def close(self) -> str:
        return _tidied("\n\n".join(["".join(self._texts[0]), *self._notes]))

    def _end_cell(self) -> None:
        start, self._cell_start = self._cell_start, None  # A cell round a table is no heading.
        self._separate(Role.PARAGRAPH)
        if start is not None and is_heading("".join(self._texts[-1][start:]).strip()):
            self.write(GAP + "\n\n")  # Or the text below the table would be taken for the secret.
            self.skip_enclosing(self.table_name)

    def _separate(self, role: Role) -> None:
        before = self._texts[-1]
        if role is Role.PARAGRAPH:
            self.write("\n\n")
        elif before and not before[-1].endswith("\n"):
            self.write("\n")


def _tidied(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()
