"""Switches suggestions or learning on and off for one site or application, in `config.toml`."""

from foreword.config_file import change_list
from foreword.errors import ForewordError
from foreword.learning.fields import APPLICATION, Field, field_of


def enable_in(uri: str, enabled: bool) -> None:
    field = _field(uri)
    if enabled:
        change_list("disabledIn", field.is_named)
    else:
        change_list("disabledIn", lambda _: False, field.kind + field.name)


def learn_in(uri: str, allowed: bool) -> None:
    field = _field(uri)
    if field.kind != APPLICATION:
        raise ForewordError(
            "Only applications have to be allowed. For sites, see learning.exclude."
        )
    change_list("learning.applications", field.is_named, field.name if allowed else None)


def _field(uri: str) -> Field:
    field = field_of(uri)
    if not (field and field.name and field.name.isprintable()):
        raise ForewordError("That is neither a site nor an application.")
    return field
