"""Who wrote a message or a commit, and whether that is the writer."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from foreword.errors import ForewordError

ANYONE = "anyone"

_LISTED = 5
_MOST_COUNTED = 10_000


class Sender(NamedTuple):
    """Both in lower case, and empty if unknown."""

    name: str
    address: str

    def is_among(self, addresses: Collection[str]) -> bool:
        return ANYONE in addresses or self.address in addresses


class SenderCounts:
    def __init__(self, senders: Iterable[Sender] = ()) -> None:
        self._addresses: Counter[str] = Counter()
        self._names: dict[str, str] = {}
        for sender in senders:
            self.add(sender)

    def add(self, sender: Sender) -> None:
        name, address = sender
        if address in self._addresses or (address and len(self._addresses) < _MOST_COUNTED):
            self._addresses[address] += 1
            self._names[address] = self._names.get(address) or name

    def check_one_person(self, what: str) -> None:
        """Addresses that go by the same name are one person's."""
        if len({name or address for address, name in self._names.items()}) > 1:
            raise ForewordError(
                f"{what} from several people. Say which is you with --from ADDRESS. "
                f"{self.commonest()}"
            )

    def commonest(self) -> str:
        listed = (
            f"{''.join(filter(str.isprintable, address[:100]))} ({count:,})"
            for address, count in self._addresses.most_common(_LISTED)
        )
        return f"The commonest senders: {', '.join(listed) or 'none is named'}."
