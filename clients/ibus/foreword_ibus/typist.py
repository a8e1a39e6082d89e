"""What each key does. Every key is answered at once, and its list follows later."""

import asyncio
from functools import partial
from typing import Protocol

from foreword_ibus import keyboard
from foreword_ibus.draft import Draft, Item
from foreword_ibus.field import Field
from foreword_ibus.lines import LINE_BREAK, Lines, shared_start
from foreword_ibus.server import Server

STALE_SECONDS = 0.15  # How long the last key's list stays up. Hiding it at once would flicker.
CONTEXT_CHARACTERS = 2000  # Of the cursor's line, on each side.


class Application(Protocol):
    def commit(self, text: str) -> None: ...
    def delete_before_cursor(self, characters: int) -> None: ...
    def show_list(self, labels: list[str], selected: int) -> None: ...
    def hide_list(self) -> None: ...


class Typist:
    def __init__(self, server: Server, composer: keyboard.Composer, application: Application):
        self.field = Field()
        self._server = server
        self._composer = composer
        self._application = application
        self._lines = Lines(server)
        self._draft: Draft | None = None
        self._ended: Draft | None = None
        """The draft before this one. A busy application may still be showing its keys."""
        self._items: list[Item] = []
        self.selected = 0
        self._stale: asyncio.TimerHandle | None = None
        """Set while the list that shows is an earlier key's."""
        self._asking = False
        """Only one request is under way at a time, so that a slow server is not left behind."""
        self._wanted = False
        self._dismissed = False
        self._space_added = False
        self._last_key = 0
        self._erasing = False
        """The last key removes text, and the field has not shown its text since."""

    def move_to(self, field: Field) -> None:
        if field != self.field:
            self.field = field
            self._end_draft()

    def leave(self) -> None:
        self._composer.reset()
        self._disown_half_word()
        self._end_draft(finished=True)
        self._erasing = False

    def close(self) -> None:
        self.leave()
        self._lines.close()

    def reset(self) -> None:
        """The cursor has moved, as by a click. GTK also says so after a Backspace."""
        if not (self._last_key == keyboard.BACKSPACE and self.field.shows_text):
            self._composer.reset()
            self._end_draft()

    def see_text(self, before: str, after: str) -> None:
        if self.field.is_silent:
            return
        before = LINE_BREAK.split(before[-CONTEXT_CHARACTERS:])[-1]
        after = LINE_BREAK.split(after[:CONTEXT_CHARACTERS])[0]
        erasing, self._erasing = self._erasing, False
        if draft := self._draft:
            was_open = draft.line is not None
            if draft.is_shown(before, after):
                self._ended = None
                if not was_open:
                    self._refresh()
                return
            # At first the field may still be showing the effect of earlier keys.
            if was_open or not draft.is_one_word:
                self._end_draft()
        if self._ended and self._ended.is_shown(before, after) and self._ended.is_ahead_of_field:
            return
        self._ended = None
        self._lines.follow(self.field.application, before, after, erasing=erasing)

    def press(self, keysym: int, state: int) -> bool:
        """Whether the key is used up. If not, the application gets it."""
        if state & keyboard.RELEASE_MASK or keysym in keyboard.MODIFIERS:
            return False
        self._last_key, self._erasing = keysym, keyboard.erases(keysym, state)
        if self._draft and self._draft.is_lost:
            self._end_draft()
        if state & keyboard.SHORTCUT_MASK:
            self._composer.reset()
            self._end_draft(finished=keysym in keyboard.ENTER)
            return False
        if (composed := self._composer.feed(keysym)) is not None:
            if composed and not self._write(composed):
                self._application.commit(composed)
            return True
        if character := keyboard.character_of(keysym):
            return self._write(character)
        if self._items and not state & keyboard.SHIFT_MASK and self._press_in_list(keysym):
            return True
        self._pass_on(keysym)
        return False

    def select(self, step: int) -> None:
        if self._items:
            self.selected = (self.selected + step) % len(self._items)
            self._application.show_list([item.label for item in self._items], self.selected)

    def accept(self, index: int) -> bool:
        if not (self._draft and index < len(self._items)):
            return False
        draft, item = self._draft, self._items[index]
        replaced = draft.text[item.start :]
        if self._stale and not (replaced and item.text.startswith(replaced)):
            return False
        kept = shared_start(replaced, item.text)
        if kept < len(replaced):
            self._application.delete_before_cursor(len(replaced) - kept)
        self._application.commit(item.text[kept:])
        draft.accept(item)
        self._hide()
        self._space_added = item.text.endswith(" ")
        if draft.is_lost:
            self._end_draft()
        elif not draft.is_one_word:  # In a form, the next Tab should go to the next field.
            self._refresh()
        return True

    def _press_in_list(self, keysym: int) -> bool:
        if keysym == keyboard.TAB or (keysym in keyboard.ENTER and self.selected):
            return self.accept(self.selected)
        if keysym == keyboard.ESCAPE:
            self._dismissed = True
            self._hide()
        elif keysym in (keyboard.UP, keyboard.DOWN):
            self.select(1 if keysym == keyboard.DOWN else -1)
        else:
            return False
        return True

    def _pass_on(self, keysym: int) -> None:
        """Follows what the application will do with a key that writes no character."""
        if keysym == keyboard.BACKSPACE and self._draft and self._draft.text:
            self._space_added = False
            self._draft.replace(len(self._draft.text) - 1, "")
            if self._draft.text:
                self._refresh()
                return
        if keysym in keyboard.ENTER:
            self._take_space_back()
        self._end_draft(finished=keysym in keyboard.ENTER or keysym == keyboard.TAB)
        if keysym in keyboard.TO_OTHER_LINE:
            self._lines.leave()

    def _write(self, text: str) -> bool:
        """Notes typed text. True if the application must not write it too."""
        if self.field.is_silent:
            return False
        if self._space_added and text == " ":
            self._space_added = False
            return True
        written = text in self._server.space_removers and self._take_space_back()
        if written:
            self._application.commit(text)  # A key that is passed on could overtake the deletion.
        self._space_added = False
        self._dismissed &= text != " "
        self._draft = self._draft or Draft(self._server, self._lines, self.field.application)
        self._draft.type(text)
        if self.field.is_taken_on_trust:
            self._draft.open_after_first_word()
        self._refresh()
        return written

    def _take_space_back(self) -> bool:
        if not (self._space_added and self._draft and self.field.shows_text):
            return False
        self._application.delete_before_cursor(1)
        self._draft.replace(len(self._draft.text) - 1, "")
        return True

    def _disown_half_word(self) -> None:
        """A word that is left while its list shows is probably unfinished, so is not learned."""
        if self._draft and self._items and not self._stale:
            self._draft.disown(self._items[0].text_edit.range.start.character)

    def _end_draft(self, *, finished: bool = False) -> None:
        if self._draft and self._draft.line:
            self._ended = self._draft
            if finished:
                self._draft.finish_word()
            else:
                self._disown_half_word()
        self._draft, self._dismissed, self._space_added = None, False, False
        self._hide()

    def _refresh(self) -> None:
        if self._items and not self._stale:
            self._stale = asyncio.get_running_loop().call_later(STALE_SECONDS, self._clear_list)
        self._wanted = not self._dismissed
        self._ask()

    def _ask(self) -> None:
        draft = self._draft
        if self._wanted and not self._asking and draft and draft.line:
            self._asking = True
            draft.complete(partial(self._take_answer, draft, draft.text))

    def _take_answer(self, draft: Draft, text: str, items: list[Item]) -> None:
        self._asking = False
        if draft is not self._draft or text != draft.text:
            self._ask()
        elif self._wanted:
            if not self.field.shows_text:  # Then it cannot delete either.
                items = [item for item in items if item.text.startswith(text[item.start :])]
            self._set_list(items)

    def _hide(self) -> None:
        self._wanted = False
        self._clear_list()

    def _clear_list(self) -> None:
        self._set_list([])

    def _set_list(self, items: list[Item]) -> None:
        if self._stale:
            self._stale.cancel()
        if self._items and not items:
            self._application.hide_list()
        self._items, self.selected, self._stale = items, 0, None
        self.select(0)
