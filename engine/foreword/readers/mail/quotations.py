"""Removes quoted and forwarded text from the body of a message.

Lines marked with ">" are dropped, and the replies between them stay. Where a mail program leaves
the earlier message unmarked, all is dropped from the line that introduces it. Such lines are known
mostly by their shape (a date, an address, a colon), so that languages not listed here work too.
"""

import re

_QUOTED = re.compile(r"\s*+(?:[>|]|[A-Za-z]{1,10}>\s)")
_WRAPPED_WIDTH = 60
_SENTENCE_ENDS = (".", "?", "!")
_ADDRESS = re.compile(r"\w@[\w-]++\.\w|<mailto:")
_TIME = re.compile(r"\d:\d\d")
_DATE = re.compile(r"\d:\d\d|\b(?:19|20)\d\d(?!\d)|\d[./]\d\d?[./]\d")

# An attribution: "On 3 May 2025, Ann Lee <ann@example.org> wrote:"
_WROTE = re.compile(
    r"""(?ix) \b(?: wrote|writes|schrieb|schreibt|écrit|escribió|escreveu|escriure|scritto|schreef
        |geschreven|skrev|skriver|kirjoitti|kirjutas|nap[ií][sš]a[lł]\w?|napsal\w?|pisze|írta|scris
        |yazdı|написа[лв]\w?|пишет|пише|έγραψε|menulis|viết|כתב|quoting|zitat[ ]von )\b
        | 写道 | 寫道 | 작성"""
)
_OPENER = re.compile(r"\s*+(?:On|Am|Le|El|Em|Il|Op|Den|Dne|Dnia|W dniu|På|Pe|In data|At)\s")
_ADDRESS_IN_BRACKETS = re.compile(r"[<(] ?[^\s<>()@]++@[^\s<>()]++ ?[<>)]")
# Gmail may wrap an attribution just before the ">" of its address, which then looks like a quote.
_WRAPPED_BRACKET = re.compile(r"(<[\w.+-]++@[\w.-]++) ?\n(?=>[^\n]{0,30}: *+$)", re.MULTILINE)
_LONGEST_ATTRIBUTION = 400

# The headers of an earlier message: "From: ...", "Sent: ...", and so on.
_FIELD = re.compile(r"\s*+\*?([^\W\d][\w ()-]{0,24}?)\s?\*?[:：](?!//)")
_FROM = re.compile(
    r"""(?ix) from|von|de|da|van|fra|från|frá|od|от|від|від[ ]кого|отправитель|από|kimden|gönderen
        |lähettäjä|saatja|feladó|de[ ]la|expeditor(?:ul)?|expéditeur|mittente|nadawca|šalje|dari|từ
        |מאת|من|发件人|寄件者|差出人|보낸[ ]사람"""
)
_SUBJECT_OR_SENT = re.compile(
    r"""(?ix) subject|sent|betreff|gesendet|objet|sujet|envoyé|asunto|assunto
        |enviad[oa](?:[ ]e[lm])?|oggetto|inviato|onderwerp|verzonden|emne|ämne|sendt|skickat
        |aihe|lähetetty|temat|wysłano|předmět|predmet|tárgy|konu|subiect
        |тема|отправлено|θέμα|主题|主旨|件名|제목"""
)
_MOST_HEADER_LINES = 12
_RULE = re.compile(r"\s*+[-_=*]{4,}+\s*+$")
_BANNER = re.compile(r"\s*+-{2,}+\s*+(\w[^\n]{2,200}?)\s*+--")
_MESSAGE = re.compile(
    r"""(?ix) messag|mensa[gj]e|nachricht|bericht|meddel|besked|melding|mejl|viesti|wiadomoś|z?správ
        |zpráv|üzenet|levél|poruk|mesaj|[iİ]leti|сообщени|повідомл|лист|μήνυμα|邮件|メッセージ
        |forwarded"""
)


def without_quotations(body: str) -> str:
    lines = _WRAPPED_BRACKET.sub(r"\1", body.replace("\ufeff", "")).split("\n")
    own: list[str] = []
    for at, line in enumerate(lines):
        if not line or line.isspace():
            own.append("")
        elif _QUOTED.match(line) or _is_wrapped_quotation(lines, at):
            if not (at and _QUOTED.match(lines[at - 1])):
                _drop_introduction(own, is_quoted=True)
            own.append("")
        elif not (":" in line or "--" in line or "：" in line or " wrote" in line):
            own.append(line)  # Most lines are settled without the patterns below.
        elif _is_banner(lines, at) or _opens_headers(lines, at):
            _drop_introduction(own, is_quoted=False)
            break
        else:
            own.append(line)
            if not _QUOTED.match(_next_text(lines, at)) and (size := _unmarked_attribution(own)):
                del own[-size:]
                break
    return "\n".join(own)


def _next_text(lines: list[str], at: int) -> str:
    return next(filter(str.strip, lines[at + 1 : at + 6]), "")


def _is_wrapped_quotation(lines: list[str], at: int) -> bool:
    """True for the last words of a quoted line, which were pushed onto a line with no mark."""
    above = lines[at - 1].rstrip() if at else ""
    if not above.startswith(">") or len(above) < _WRAPPED_WIDTH or above.endswith(_SENTENCE_ENDS):
        return False
    is_enclosed = at + 1 < len(lines) and lines[at + 1].startswith(">")
    return is_enclosed or lines[at][0].islower()


def _is_banner(lines: list[str], at: int) -> bool:
    """As in "-----Original Message-----". A writer's own heading may look the same."""
    if not (banner := _BANNER.match(lines[at])):
        return False
    title = banner[1]
    if _ADDRESS.search(lines[at]) or _WROTE.search(title):
        return True
    following = _next_text(lines, at)
    if _FIELD.match(following) or _QUOTED.match(following):
        return bool(_MESSAGE.search(title) or _ADDRESS.search(following))
    return title.lower().startswith(("original message", "forwarded", "reply above"))


def _opens_headers(lines: list[str], at: int) -> bool:
    if not (first := _FIELD.match(lines[at])):
        return False
    is_known = _FROM.fullmatch(first[1]) or _SUBJECT_OR_SENT.fullmatch(first[1])
    if not (is_known or _ADDRESS.search(lines[at]) or _TIME.search(lines[at])):
        return False
    fields = _fields(lines[at : at + _MOST_HEADER_LINES])
    senders = [line for name, line in fields if _FROM.fullmatch(name)]
    if not senders:  # The language may be an unlisted one.
        has_time = any(_TIME.search(line) for _, line in fields[1:])
        return len(fields) > 3 and has_time and bool(_ADDRESS.search(lines[at]))
    # "From: Leeds", "To: York" and "Date: 3 May" are a journey.
    return len(fields) > 1 and (
        any(map(_ADDRESS.search, senders))
        or any(_SUBJECT_OR_SENT.fullmatch(name) for name, _ in fields)
    )


def _fields(lines: list[str]) -> list[tuple[str, str]]:
    """The names and lines of the leading fields. One other line may stand between two of them."""
    fields, others = [], 0
    for line in lines:
        if field := _FIELD.match(line):
            fields.append((field[1], line))
            others = 0
        elif (others := others + 1) > 1 or (not line.strip() and not _FROM.fullmatch(fields[0][0])):
            break
    return fields


def _drop_introduction(own: list[str], is_quoted: bool) -> None:
    """Drops the attribution, or "Begin forwarded message:", from the end of the lines."""
    while own and (not own[-1] or _RULE.match(own[-1])):
        own.pop()
    size, text = _last_clause(own)
    is_short = len(text.split()) <= 5
    if size and (
        _ADDRESS.search(text)
        or (is_quoted and _TIME.search(text))
        or (is_short and _MESSAGE.search(text))
        or (
            _WROTE.search(text)
            and (is_short or _OPENER.match(text) or (is_quoted and _DATE.search(text)))
        )
    ):
        del own[-size:]


def _unmarked_attribution(own: list[str]) -> int:
    """How many of the last lines are an attribution, on evidence enough to drop all below it."""
    size, text = _last_clause(own)
    if not size:
        return 0
    if _WROTE.search(text):
        is_short = len(text.split()) <= 12
        is_sure = _ADDRESS.search(text) or _TIME.search(text) or (is_short and _OPENER.match(text))
    else:
        is_sure = _DATE.search(text) and _ADDRESS_IN_BRACKETS.search(text)
    return size if is_sure else 0


def _last_clause(lines: list[str]) -> tuple[int, str]:
    """If the last line ends in a colon: how many lines it was wrapped over, and their text."""
    if not lines or len(lines[-1]) > _LONGEST_ATTRIBUTION:
        return 0, ""
    text = lines[-1].rstrip()
    if not text.endswith((":", "：", " wrote", " wrote...")):
        return 0, ""
    size = 1
    for more in range(2, min(len(lines), 3) + 1):
        above = lines[-more].rstrip()
        if _OPENER.match(text) or not above or len(above) > _LONGEST_ATTRIBUTION:
            break
        if len(above) < _WRAPPED_WIDTH and above.endswith(_SENTENCE_ENDS):
            break
        text = f"{above} {text}"
        if _DATE.search(above) or _ADDRESS.search(above) or (_OPENER.match(above) and "@" in text):
            size = more
    return size, " ".join(lines[-size:])
