"""Tokenises in bulk: the result of `passage_of(tokenize(prose))`, with no object for each token."""

import numpy as np

from foreword.model.corpus import Passage
from foreword.text.casing import kind_of, shown_by_kinds
from foreword.text.runs import read_run
from foreword.text.tokens import START, stretches

_MOST_RUNS = 400_000
_LONGEST_KEPT_RUN = 64
_CODE = np.dtype("<u4")


class PassageReader(dict[str, bytes]):
    """Remembers each run of non-space characters as the packed numbers of its tokens."""

    def __init__(self) -> None:
        self._surfaces: list[str] = []
        self._codes: dict[str, bytes] = {}
        self._kinds = bytearray()

    def __missing__(self, run: str) -> bytes:
        codes = b"".join(map(self._code, read_run(run)))
        if len(run) <= _LONGEST_KEPT_RUN:
            self[run] = codes
        return codes

    def _code(self, surface: str) -> bytes:
        code = self._codes.get(surface)
        if code is None:
            code = self._codes[surface] = len(self._surfaces).to_bytes(_CODE.itemsize, "little")
            self._surfaces.append(surface)
            self._kinds += kind_of(surface).encode()
        return code

    def read(self, prose: str) -> Passage:
        if max(len(self), len(self._surfaces)) > _MOST_RUNS:
            for memory in self, self._surfaces, self._codes, self._kinds:
                memory.clear()
        start, codes_of = self._code(START), self.__getitem__
        packed = bytearray(start)
        for runs in stretches(prose):
            packed += b"".join(map(codes_of, runs))
            if not packed.endswith(start):
                packed += start
        codes = np.frombuffer(packed, _CODE)[:-1]
        kinds = np.frombuffer(bytes(self._kinds), np.uint8).take(codes)
        shown = np.frombuffer(shown_by_kinds(kinds.tobytes().decode()), np.uint8)
        used = np.bincount(codes, minlength=len(self._surfaces)) > 0
        places = 2 * (np.cumsum(used, dtype=np.uint32) - 1)
        surfaces = list(map(self._surfaces.__getitem__, np.flatnonzero(used).tolist()))
        return Passage(surfaces, places.take(codes) | shown)
