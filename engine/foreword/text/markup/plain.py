"""Plain text, with the conventions that people use in it: quoting, lists, rules and fences."""

import re

from foreword.text.markup.masker import LIST_MARKER, STARS, UNDERLINE, UNDERSCORES, Masker, Rules
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN

_OPENING = re.compile(
    rf"""(?P<quote>(?:[ \t]*+>)++[ ]?)? (?P<indent>[ \t]*+)
         (?: (?P<rule>(?:[-=*_~|:+][ \t]*+){{2,}}+$)
           | (?P<marker>(?:{LIST_MARKER}|\[\^[^\]\s]++\]:[ ])++) )?
         (?P<heading>\#{{1,6}}(?:[ \t]++|$))?
    """,
    re.VERBOSE,
)
_FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|[0-9]{1,3}[.)])[ \t]++)?(`{3,}+(?![^`]*+`))")


class Plain(Masker):
    rules = Rules((r"`(?<!``)[^`]{1,200}+`", GAP), STARS, UNDERSCORES)

    fence: str = ""
    fence_is_quoted: bool = False

    def open_line(self, line: str) -> str:
        if self.fence and not self._fence_has_ended(line):
            if line.lstrip(" \t>").startswith(self.fence) and not line.strip(" \t>" + self.fence):
                self.fence = ""
            return self.skip_line(line)
        if line[0].isalpha() or line[0] in "\"'(“‘":
            return ""
        if fence := _FENCE.match(line):
            self.fence, self.fence_is_quoted = fence[1], ">" in fence[0]
            return self.skip_line(line)
        opening = _OPENING.match(line)
        assert opening
        return self._mask_opening(opening)

    def _fence_has_ended(self, line: str) -> bool:
        """A fence inside a quotation ends with the quotation, closed or not."""
        if self.fence_is_quoted and not line.lstrip().startswith(">"):
            self.fence = ""
        return not self.fence

    def _mask_opening(self, opening: re.Match[str]) -> str:
        line, length = opening.string, opening.end()
        if not (opening["rule"] or opening["marker"] or opening["heading"]) and length < len(line):
            return HIDDEN * length if opening["quote"] else ""
        self.end_paragraph()
        underline = not self.after_blank and UNDERLINE.fullmatch(line)
        return (HEADING if opening["heading"] or underline else BREAK) * length
