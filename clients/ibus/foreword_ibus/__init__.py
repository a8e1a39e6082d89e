"""Foreword as an IBus input method: a client of `foreword serve`. See docs/internals/clients.md."""

COMPONENT = "org.freedesktop.IBus.Foreword"
ENGINE = "foreword"
