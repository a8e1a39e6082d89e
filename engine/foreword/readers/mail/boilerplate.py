"""Removes what programs add to a message: signatures, disclaimers, footers and placeholders."""

import re

_PLACEHOLDER = re.compile(
    r"\[(?:image|cid|inline image)[: ][^\[\]\n]{0,300}\]|<(?:mailto:|tel:|https?://)[^<>\s]*+>"
    r"|\ufffc|^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*+\n)?",
    re.MULTILINE,
)
_END_OF_PROSE = re.compile(
    r"""\n(?: (?:-[ ])?--[ \xa0]++$ | -----BEGIN[ ]PGP[ ]SIGNATURE | begin[ ][0-7]{3}[ ]
        | diff[ ]--git[ ] | _{2,}+\n.{0,80}[ ]mailing[ ]list )""",
    re.MULTILINE | re.VERBOSE,
)
# Some programs trim the space from "-- ". But writers also divide their text with two dashes.
_TRIMMED_SIGNATURE = re.compile(r"\n--$(?:\n++.{1,100}+$){0,10}+\s*+\Z", re.MULTILINE)
_SENT_FROM = re.compile(
    r"""(?ix) \s*+
    (?: sent[ ](?:from|via|with|using) | get(?=[ ]outlook[ ]for) | von[ ]meinem | (?=outlook[ ]für)
      | gesendet[ ](?:von|mit) | diese[ ]nachricht[ ]wurde[ ]von | envoyé[ ](?:de|depuis|à[ ]partir)
      | enviad[oa][ ](?:desde|d[eo]) | inviato[ ]da\w* | (?:verstuurd|verzonden)[ ]\w+
      | skickat[ ]från | sendt[ ]fra | lähetetty | wysłane[ ]z | odesláno[ ]z
      | отправлено[ ](?:с|из) | (?:télécharger|obtener|obter)(?=[ ]outlook) )
    [ ]? (?:\S+[ ]){0,3}?
    (?: i(?:phone|pad|os)|android|blackberry|samsung|galaxy|huawei|outlook|windows|yahoo|proton
      | gmail|(?:smart|cell[ ]?)?phone|mobile|tablet|mail\b ) .{0,60}$"""
)

# A disclaimer or footer has two of these, of which one is in the first group.
_LEGAL = re.compile(
    r"""(?x) intended\s(?:recipient|addressee|(?:solely|only|exclusively)\sfor)
    | received\s(?:this|it)\s(?:\S+\s){0,3}?(?:in\serror|by\smistake) | (?:named|the)\saddressee
    | (?:may\s(?:be|contain)|contains?|and(?:/or)?)\s(?:legally\s)?privileged
    | you\s(?:are\sreceiving|received)\sthis\s\S+\sbecause | to\sunsubscribe
    | (?:checked|scanned)\sfor\sviruses | consider\sthe\senvironment
    | (?:richtige|beabsichtigte|vorgesehene)\s(?:adressat|empfänger) | irrtümlich\serhalten
    | (?:reçu|recevez)\sce\s\S+\spar\serreur | pas\s(?:le\s)?destinataire | intention\sexclusive
    | recibido\s(?:\S+\s){0,3}?por\serror | exclusivamente\sa\ssu\sdestinatario
    | ricevuto\s(?:\S+\s){0,3}?per\serrore | recebeu\s(?:\S+\s){0,3}?por\sengano
    | uitsluitend\sbestemd"""
)
_ABOUT_THE_MESSAGE = re.compile(
    r"""(?x) \b(?: th(?:is|e)\s(?:e-?mail|message|communication|transmission|information|contents?)
    | disclaimer | confidentiality | if\syou\sare\snot | this\s(?:group|list) | before\sprinting
    | diese\s(?:e-?mail|nachricht) | ce\s(?:message|courriel|mail)
    | est[ea]\s(?:mensa[gj]em?|correo) | quest[oa]\s(?:messaggio|e-?mail)
    | dit\s(?:bericht|e-?mail) )"""
)
_PARAGRAPH_BREAK = re.compile(r"\n{2,}")


def without_boilerplate(body: str) -> str:
    """A sign-off stays, since the writer typed it."""
    body = "\n" + _PLACEHOLDER.sub("", body)
    if end := _END_OF_PROSE.search(body):
        body = body[: end.start()]
    paragraphs = map(_without_disclaimer, _PARAGRAPH_BREAK.split(body))
    lines = "\n\n".join(paragraphs).split("\n")
    body = "\n".join("" if _SENT_FROM.match(line) else line for line in lines)
    return _TRIMMED_SIGNATURE.sub("", body).strip()


def _without_disclaimer(paragraph: str) -> str:
    lowered = paragraph.lower()
    if (about := _ABOUT_THE_MESSAGE.search(lowered)) and (legal := _LEGAL.search(lowered)):
        lines_above = lowered.count("\n", 0, min(about.start(), legal.start()))
        return "\n".join(paragraph.split("\n")[:lines_above])
    return paragraph
